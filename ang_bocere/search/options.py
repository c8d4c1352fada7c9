"""The simple kind of query: conditions on a word or a phrase, and on a word's head."""

import re
import unicodedata
from dataclasses import dataclass, field, fields
from itertools import pairwise
from typing import Literal

from ang_bocere.errors import InputError
from ang_bocere.search.corpus import ANCHOR
from ang_bocere.search.grew import MAX_CHARACTERS, MAX_NODES
from ang_bocere.search.request import Clause, Distance, Edge, Loose, Node, Request, Test

WORD, HEAD = "word", "head"
ORDERS: dict[str, Literal["<", ">"]] = {"before": ">", "after": "<"}
_FEATURE = re.compile(r"([^=|]+)=([^=|]*[^=|,][^=|]*)")


@dataclass(frozen=True)
class Conditions:
    """What a word must be. Commas separate alternatives, and `*` in a form or lemma stands for any letters.

    A form or lemma may be in any usual spelling. `feats` lists features that must all be there, as in
    `Case=Dat,Gen|Number=Plur`. A relation includes its subtypes.
    """

    form: str | None = None
    lemma: str | None = None
    upos: str | None = None
    feats: str | None = None
    deprel: str | None = None

    def given(self) -> dict[str, str]:
        values = {item.name: (getattr(self, item.name) or "").strip() for item in fields(Conditions)}
        if sum(map(len, values.values())) > MAX_CHARACTERS:
            raise InputError(f"the conditions have more than the limit of {MAX_CHARACTERS:,} characters")
        tidy = {name: re.sub(r"\s*,\s*", ",", unicodedata.normalize("NFC", value)) for name, value in values.items()}
        return {name: value for name, value in tidy.items() if value}


@dataclass(frozen=True)
class Query(Conditions):
    """Conditions on a word and on its head. `order` is where the word stands in relation to its head.

    A form or lemma with spaces is a phrase.
    """

    head: Conditions = field(default_factory=Conditions)
    order: Literal["before", "after"] | None = None

    def is_empty(self) -> bool:
        return not (self.given() or self.head.given() or self.order)


def to_request(query: Query) -> Request:
    word, head = query.given(), query.head.given()
    if query.is_empty():
        raise InputError("the search has no condition; give a form, lemma, tag, feature, relation or request")
    if query.order and query.order not in ORDERS:
        raise InputError(f"the order {query.order!r} is unknown; give before or after")
    if phrases := [(name, text) for node in (word, head) for name, text in node.items() if _is_phrase(name, text)]:
        if len(word) != 1 or head or query.order:
            raise InputError(f"the phrase {phrases[0][1]!r} takes no other condition; write a request for that")
        return _phrase(*phrases[0])

    clauses: list[Clause] = [_node(WORD, word)]
    if head or query.order:
        clauses += [_node(HEAD, head), Edge(HEAD, WORD)]
    if query.order:
        clauses.append(Distance(WORD, HEAD, ORDERS[query.order], 0))
    return Request(tuple(clauses), focus=(WORD,))


def _is_phrase(name: str, text: str) -> bool:
    return name in ("form", "lemma") and len(text.split()) > 1


def _phrase(name: str, text: str) -> Request:
    if "," in text:
        raise InputError(f"the phrase {text!r} has a comma, which could mean two things; write a request for it")
    nodes = [_node(f"{WORD}{number}", {name: word}) for number, word in enumerate(text.split(), start=1)]
    if len(nodes) > MAX_NODES:
        raise InputError(f"the phrase has more than the limit of {MAX_NODES} words")
    names = tuple(node.name for node in nodes)
    return Request((*nodes, *(Distance(first, second, "=", 1) for first, second in pairwise(names))), focus=names)


def _node(name: str, conditions: dict[str, str]) -> Node:
    wanted = dict(conditions)
    wanted |= _features(wanted.pop("feats")) if "feats" in wanted else {}
    tests = [Test(feature, _alternatives(text)) for feature, text in wanted.items()]
    return Node(name, ((Test("form", (ANCHOR,), negated=True), *tests),))


def _features(text: str) -> dict[str, str]:
    """A feature that is named twice may have either value, since no word could have both."""
    values: dict[str, list[str]] = {}
    for part in "".join(text.split()).split("|"):
        if not (feature := _FEATURE.fullmatch(part)):
            raise InputError(f"the feature {part!r} is malformed; write features like Case=Dat,Gen|Number=Plur")
        values.setdefault(feature[1].capitalize(), []).append(feature[2])
    return {name: ",".join(listed) for name, listed in values.items()}


def _alternatives(text: str) -> tuple[Loose, ...]:
    return tuple(Loose(part) for part in text.split(",") if part) or (Loose(text),)
