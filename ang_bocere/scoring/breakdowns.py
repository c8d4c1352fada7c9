"""Where a model is right and wrong. Words are matched by their spans, so a tokenising error is a miss."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from operator import attrgetter
from typing import Any

import numpy as np

from ang_bocere.lang.spelling import Spelling, is_punctuation
from ang_bocere.scoring.alignment import CELL_SCORES, Alignment, Located
from ang_bocere.scoring.metrics import annotated_layers, precision_and_recall
from ang_bocere.ud.review import confidences
from ang_bocere.ud.sentence import BLANK, parse_pairs
from ang_bocere.ud.trees import is_non_projective

Pair = tuple[Located, Located | None]
Table = dict[str, dict[str, Any]]

# What is compared for each score.
VALUES: dict[str, Callable[[Located], object]] = {
    **{name: attrgetter(f"word.{name}") for name in CELL_SCORES},
    "uas": lambda located: located.head,
    "las": lambda located: (located.head, located.word.deprel),
}
# The score that each confidence is about.
CONFIDENCES = {"tag": "upos", "lemma": "lemma", "head": "uas"}
CALIBRATION_BINS = 10


def by_tag(alignments: Sequence[Alignment]) -> Table:
    return _by_label(alignments, "upos", lambda located: [(located.word.upos, None)])


def by_fine_tag(alignments: Sequence[Alignment]) -> Table:
    return _by_label(alignments, "xpos", lambda located: [(located.word.xpos, None)])


def by_feature(alignments: Sequence[Alignment]) -> Table:
    return _by_label(alignments, "feats", lambda located: parse_pairs(located.word.feats).items())


def by_relation(alignments: Sequence[Alignment]) -> Table:
    """A relation is right if its head is right too."""
    return _by_label(alignments, "las", lambda located: [(located.word.deprel, located.head)])


def by_group(alignments: Sequence[Alignment], group_of: Callable[[Located], str | None]) -> Table:
    """The share of gold words that are right, in each group."""
    groups: defaultdict[str, list[Pair]] = defaultdict(list)
    for alignment in alignments:
        for gold, ours in alignment.pairs:
            if group := group_of(gold):
                groups[group].append((gold, ours))
    names = [name for name in VALUES if name in annotated_layers(alignments)]
    table: Table = {}
    for group, pairs in sorted(groups.items()):
        table[group] = {"words": len(pairs)}
        for name in names:
            if results := [_is_right(name, gold, ours) for gold, ours in pairs if _is_scored(name, gold)]:
                table[group][name] = round(100 * sum(results) / len(results), 2)
    return table


def by_familiarity(alignments: Sequence[Alignment], spelling: Spelling, seen: Container[str]) -> Table:
    """Words whose norm was `seen` in training, and the rest. Punctuation and digits are neither."""

    def familiarity(located: Located) -> str | None:
        norm = spelling.fold(located.word.form)
        if is_punctuation(norm) or norm.isdecimal():
            return None
        return "known" if norm in seen else "unknown"

    return by_group(alignments, familiarity)


def crossing_arcs(alignments: Sequence[Alignment]) -> dict[str, float]:
    """Recall of the non-projective arcs."""
    pairs = [
        (gold, ours)
        for alignment in alignments
        for gold, ours in alignment.pairs
        if _is_scored("uas", gold) and is_non_projective(gold.sentence, gold.index)
    ]
    found = {name: sum(_is_right(name, *pair) for pair in pairs) for name in ("uas", "las")}
    recall = {name: round(100 * count / max(1, len(pairs)), 2) for name, count in found.items()}
    return {"arcs": len(pairs), "recall": recall["uas"], "labelled_recall": recall["las"]}


def confidence_outcomes(alignments: Sequence[Alignment], kind: str) -> list[tuple[Located, bool]]:
    """Each predicted word that gold can judge for one kind of confidence, and whether it is right."""
    name = CONFIDENCES[kind]
    pairs = (pair for alignment in alignments for pair in alignment.pairs)
    return [(ours, _is_right(name, gold, ours)) for gold, ours in pairs if ours and _is_scored(name, gold)]


def calibration(alignments: Sequence[Alignment]) -> Table:
    """The expected calibration error, and the share of the errors in the least confident fifth."""
    table: Table = {}
    for kind in CONFIDENCES:
        outcomes = [(confidences(ours.word).get(kind), right) for ours, right in confidence_outcomes(alignments, kind)]
        if not (rows := [(stated, right) for stated, right in outcomes if stated is not None]):
            continue
        stated, right = np.array(rows).T
        bins = np.minimum(stated * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
        doubtful = stated.argsort(kind="stable")[: len(stated) // 5]
        table[kind] = {
            "calibration_error": round(100 * float(np.abs(np.bincount(bins, stated - right)).sum()) / len(rows), 2),
            "errors_in_lowest_fifth": round(100 * float((1 - right[doubtful]).sum() / max(1, (1 - right).sum())), 2),
        }
    return table


def _is_scored(name: str, gold: Located) -> bool:
    if name in gold.unjudged:
        return False
    if name in ("uas", "las"):
        return gold.word.deprel != "punct"
    return name == "feats" or VALUES[name](gold) != BLANK


def _is_right(name: str, gold: Located, ours: Located | None) -> bool:
    return ours is not None and VALUES[name](gold) == VALUES[name](ours)


def _by_label(
    alignments: Sequence[Alignment], name: str, items: Callable[[Located], Iterable[tuple[str, object]]]
) -> Table:
    gold: Counter[str] = Counter()
    predicted: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for alignment in alignments:
        wanted, given = (
            {
                (label, value, located.span)
                for located in side.words
                for label, value in items(located)
                if label != BLANK and name not in located.unjudged
            }
            for side in (alignment.gold, alignment.predicted)
        )
        for counts, found in ((gold, wanted), (predicted, given), (right, wanted & given)):
            counts.update(label for label, _, _ in found)
    return {
        label: {"words": gold[label]} | precision_and_recall(right[label], gold[label], predicted[label])
        for label in sorted(gold | predicted if gold else (), key=lambda label: (-gold[label], label))
    }
