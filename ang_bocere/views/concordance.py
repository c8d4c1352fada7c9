"""Search results as tables: a header and rows."""

from collections.abc import Iterable, Sequence

from ang_bocere.search import ATTRIBUTES, Hit, count

Table = tuple[Sequence[str], Sequence[Sequence[object]]]

_SHOWN = {"Left": "left", "Word": "form", "Right": "right", "Lemma": "lemma", "UPOS": "upos", "Relation": "deprel"}


def concordance(hits: Iterable[Hit]) -> Table:
    return ["Reference", *_SHOWN], [[hit.citation, *map(hit.get, _SHOWN.values())] for hit in hits]


def full_table(hits: Iterable[Hit]) -> Table:
    return ATTRIBUTES, [list(map(hit.get, ATTRIBUTES)) for hit in hits]


def count_table(hits: Iterable[Hit], attributes: list[str]) -> Table:
    return [*attributes, "count"], [[*values, number] for values, number in count(hits, attributes)]
