"""Score names. One is right only if its span and its type both are."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ang_bocere.scoring.alignment import Alignment, Analysis
from ang_bocere.scoring.metrics import precision_and_recall
from ang_bocere.ud.layers import NAMES, gives

ALL = "all"


class Name(NamedTuple):
    kind: str
    start: int
    end: int


def score_entities(alignments: Sequence[Alignment]) -> dict[str, dict[str, float]]:
    """A row for all names and one for each type. There are none if gold has no names to find or to judge by."""
    gold: Counter[str] = Counter()
    predicted: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for alignment in alignments:
        wanted = _names(alignment.gold)
        given = _judged(_names(alignment.predicted), alignment.gold)
        for counts, names in ((gold, wanted), (predicted, given), (right, wanted & given)):
            counts.update(kind for name in names for kind in (ALL, name.kind))
    kinds = sorted(gold | predicted, key=lambda kind: (kind != ALL, kind))
    return {
        kind: {"names": gold[kind]} | precision_and_recall(right[kind], gold[kind], predicted[kind]) for kind in kinds
    }


def _names(analysis: Analysis) -> set[Name]:
    """An `I-` that continues nothing starts a name, as in conlleval."""
    names: list[Name] = []
    for located in analysis.words:
        place, _, kind = located.word.entity.partition("-")
        start, end = located.span
        if place == "I" and located.index and names and (names[-1].kind, names[-1].end) == (kind, start):
            names[-1] = names[-1]._replace(end=end)
        elif kind:
            names.append(Name(kind, start, end))
    return set(names)


def _judged(names: set[Name], gold: Analysis) -> set[Name]:
    """Those that start in a gold sentence which has names, or whose mark says that it has none."""
    firsts = [located for located in gold.words if not located.index]
    starts = [located.span[0] for located in firsts]
    is_judged = [all(gives(located.sentence, NAMES)) for located in firsts]
    return {name for name in names if is_judged[bisect_right(starts, name.start) - 1]}
