"""What the two lemmatisers' linear models share."""

from collections.abc import Iterable, Mapping
from math import log
from typing import Protocol, Self, TypeVar

# Weighs "none of these", so that a weak field gives a low confidence.
NONE_OF_THESE = "none"
_CLOSENESS = ("seen", "seen with tag", "seen with features")
_OFTEN = {name: f"{name}, often" for name in _CLOSENESS}

# A lemma, UPOS and FEATS that a form has in a treebank, and how often.
Analysis = tuple[str, str, str, int]


class Linear(Protocol):
    """A number, or in training the features whose weights are sought, so that both run the same code."""

    def __add__(self, other: Self, /) -> Self: ...
    def __mul__(self, factor: float, /) -> Self: ...


Score = TypeVar("Score", bound=Linear)


def weigh_analyses(
    analyses: Iterable[Analysis], upos: str, feats: str, weights: Mapping[str, Score]
) -> dict[str, Score]:
    """Score the lemmas that a form has in the treebank, the more so where it has these tags there."""
    counts: dict[tuple[str, str], int] = {}
    for lemma, seen_upos, seen_feats, count in analyses:
        for name in _CLOSENESS[: 1 if seen_upos != upos else 2 if seen_feats != feats else 3]:
            counts[lemma, name] = counts.get((lemma, name), 0) + count
    scores: dict[str, Score] = {}
    for (lemma, name), count in counts.items():
        score = weights[name] + weights[_OFTEN[name]] * log(count)
        scores[lemma] = scores[lemma] + score if lemma in scores else score
    return scores


def correction_key(norm: str, upos: str, feats: str) -> str:
    """A correction holds for its form with its very tags."""
    return f"{norm} {upos} {feats}"
