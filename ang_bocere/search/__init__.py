"""Search analysed sentences, with spaCy's matchers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from fnmatch import fnmatchcase
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import Any, Literal

import numpy as np
from spacy.matcher import DependencyMatcher, Matcher
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ang_bocere.errors import InputError
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.spelling import Spelling
from ang_bocere.ud.sentence import Sentence, Word, parse_pairs

BATCH_SENTENCES = 500
CONTEXT_WORDS = 6
# A shorter remainder that starts with a vowel, as in gēar, is no word with a prefix.
MIN_VOWEL_STEM = 4
ORDER_OPERATORS = {None: "<", "before": "<++", "after": "<--"}
WORD_ATTRIBUTES = ("form", "lemma", "upos", "feats", "deprel")
ATTRIBUTES = (
    *("file", "sent_id", "line", "page", "reference", "left", "form", "right"),
    *WORD_ATTRIBUTES[1:],
    *(f"head_{name}" for name in WORD_ATTRIBUTES),
    "order",
)
# Where each column is kept in the `Doc` that the matchers read.
_SLOTS = {"form": "NORM", "lemma": "LEMMA", "upos": "TAG", "feats": "ENT_TYPE", "deprel": "DEP"}


@dataclass(frozen=True)
class Conditions:
    """What a word must be. Commas separate alternatives, and `*` in a form or lemma stands for any letters.

    A form matches whatever its spelling, length marks or ge-. A lemma ignores length marks, thorn and ge-.
    `feats` lists features that must all be there, as in `Case=Dat,Gen|Number=Plur`. A relation includes its subtypes.
    """

    form: str | None = None
    lemma: str | None = None
    upos: str | None = None
    feats: str | None = None
    deprel: str | None = None

    def given(self) -> dict[str, str]:
        values = {item.name: (getattr(self, item.name) or "").strip() for item in fields(Conditions)}
        return {name: value for name, value in values.items() if value}


@dataclass(frozen=True)
class Query(Conditions):
    """Conditions on a word and on its head. `order` is where the word stands in relation to its head."""

    head: Conditions = field(default_factory=Conditions)
    order: Literal["before", "after"] | None = None


@dataclass
class Hit:
    file: str
    sentence: Sentence
    index: int

    @property
    def word(self) -> Word:
        return self.sentence.words[self.index]

    def get(self, attribute: str) -> str:
        """One of `ATTRIBUTES`, or a feature of the word or its head, such as `Case` or `head_Mood`."""
        word: Word | None = self.word
        head = self.word.head
        match attribute:
            case "file":
                return self.file
            case "sent_id":
                return self.sentence.get("sent_id") or ""
            case "line" | "page" | "reference":
                return parse_pairs(self.word.misc).get({"reference": "Ref"}.get(attribute, attribute.title()), "")
            case "left":
                return Sentence(self.sentence.words[max(0, self.index - CONTEXT_WORDS) : self.index]).text
            case "right":
                return Sentence(self.sentence.words[self.index + 1 : self.index + 1 + CONTEXT_WORDS]).text
            case "order":
                return "" if not head else "before" if self.index < head else "after"
        if attribute.startswith("head_"):
            word, attribute = self.sentence.words[head - 1] if head else None, attribute.removeprefix("head_")
        if word is None:
            return ""
        return getattr(word, attribute) if attribute in WORD_ATTRIBUTES else parse_pairs(word.feats).get(attribute, "")

    @property
    def citation(self) -> str:
        """The file and line, and the edition's own page and reference. Without a line, the sentence's id."""
        place = f"{self.file}:{line}" if (line := self.get("line")) else self.get("sent_id") or self.file
        own = ", ".join(filter(None, (self.get("page"), self.get("reference"))))
        return f"{place} [{own}]" if own else place


def search(sentences: Iterable[Sentence], query: Query, file: str = "", spelling: Spelling = SPELLING) -> Iterator[Hit]:
    """The words that meet a query, in order."""
    searcher = _Searcher(query, spelling)
    stream = iter(sentences)
    while batch := list(islice(stream, BATCH_SENTENCES)):
        firsts = np.cumsum([0, *(len(sentence.words) for sentence in batch)])
        positions = searcher.find(batch)
        for position, number in zip(positions, np.searchsorted(firsts, positions, "right") - 1, strict=True):
            yield Hit(file, batch[number], int(position - firsts[number]))


def count(hits: Iterable[Hit], attributes: list[str]) -> list[tuple[tuple[str, ...], int]]:
    """How often each combination of values occurs, commonest first."""
    for attribute in attributes:
        if attribute not in ATTRIBUTES and not attribute.removeprefix("head_")[:1].isupper():
            raise InputError(
                f"cannot count by {attribute!r}; name a feature such as Case, or one of {', '.join(ATTRIBUTES)}"
            )
    return Counter(tuple(map(hit.get, attributes)) for hit in hits).most_common()


class _Searcher:
    """Each condition is tested once for each distinct value, and the matchers are given the values that pass."""

    def __init__(self, query: Query, spelling: Spelling) -> None:
        self._query = query
        self._spelling = spelling
        self._vocab = Vocab()
        self._nodes = [query.given(), query.head.given()]
        if not any(self._nodes) and not query.order:
            raise InputError("the search has no condition; give a form, lemma, tag, feature or relation")
        if query.order not in ORDER_OPERATORS:
            raise InputError(f"the order {query.order!r} is unknown; give before or after")
        for feature in (part for node in self._nodes if "feats" in node for part in node["feats"].split("|")):
            if "=" not in feature or feature.count("=") > 1:
                raise InputError(
                    f"the feature {feature!r} is malformed; write it like Case=Dat, with | between features"
                )
        self._passes = cache(self._test)

    def find(self, sentences: list[Sentence]) -> list[int]:
        words = [word for sentence in sentences for word in sentence.words]
        # Only the slots are matched on, so the texts can all be one.
        doc = Doc(self._vocab, words=["_"] * len(words))
        patterns: list[dict[str, Any]] = [{}, {}]
        columns = {"deprel": list(map(attrgetter("deprel"), words))}
        for pattern, node in zip(patterns, self._nodes, strict=True):
            for name, wanted in node.items():
                columns[name] = list(map(attrgetter(name), words))
                passing = [value for value in set(columns[name]) if self._passes(name, wanted, value)]
                if not passing:
                    return []
                pattern[_SLOTS[name]] = passing[0] if len(passing) == 1 else {"IN": passing}
        keys = {value: self._vocab.strings.add(value) for value in set().union(*columns.values())}
        heads = [(word.head or n) - n for sentence in sentences for n, word in enumerate(sentence.words, start=1)]
        table = [
            np.array(heads).astype(np.uint64),
            *(np.array([keys[v] for v in c], np.uint64) for c in columns.values()),
        ]
        doc.from_array(["HEAD", *(_SLOTS[name] for name in columns)], np.array(table).T)

        if not patterns[1] and not self._query.order:
            matcher = Matcher(self._vocab)
            matcher.add("hit", [[patterns[0]]])
            return sorted(start for _, start, _ in matcher(doc))
        head = {"LEFT_ID": "word", "REL_OP": ORDER_OPERATORS[self._query.order], "RIGHT_ID": "head"}
        tree_matcher = DependencyMatcher(self._vocab)
        tree_matcher.add(
            "hit", [[{"RIGHT_ID": "word", "RIGHT_ATTRS": patterns[0]}, head | {"RIGHT_ATTRS": patterns[1]}]]
        )
        return sorted(nodes[0] for _, nodes in tree_matcher(doc))

    def _test(self, name: str, wanted: str, value: str) -> bool:
        if name == "feats":
            present = {feature: set(values.split(",")) for feature, values in parse_pairs(value.lower()).items()}
            required = parse_pairs("".join(wanted.lower().split()))
            return all(present.get(feature, set()) & set(values.split(",")) for feature, values in required.items())
        options = [option.strip() for option in wanted.split(",") if option.strip()] or [wanted]
        if name in ("upos", "deprel"):
            return any(option.lower() in (value.lower(), value.lower().partition(":")[0]) for option in options)
        keys = self._keys(value, loose=name == "form")
        for option in options:
            if "*" in option and option != "*":
                pattern = "*".join(self._key(part, loose=name == "form") if part else "" for part in option.split("*"))
                if any(fnmatchcase(key, pattern) for key in keys):
                    return True
            elif keys & self._keys(option, loose=name == "form"):
                return True
        return False

    def _key(self, word: str, *, loose: bool) -> str:
        norm = self._spelling.fold(word)
        return self._spelling.loosen(norm) if loose else norm

    def _keys(self, word: str, *, loose: bool) -> set[str]:
        """A word's key with and without its prefix."""
        key = self._key(word, loose=loose)
        norm = self._spelling.fold(word)
        bare = self._spelling.unprefixed(norm)
        shape = self._spelling.skeleton(bare)
        is_word = "_" in shape and (not shape.startswith("_") or len(bare) >= MIN_VOWEL_STEM)
        return {key, self._key(bare, loose=loose)} if is_word else {key}
