"""What the dictionary says of a form's tag and features, whatever a model's labels are.

A clue is a short JSON text. Many forms have the same one, so each is stored and weighed only once.
"""

import json
from collections.abc import Sequence

from ang_bocere.dictionary.cells import count_clashes
from ang_bocere.dictionary.entry import OWN_CLASSES
from ang_bocere.model.entries.lengths import MARKED_COST, UNKNOWN, Lengths, length_cost
from ang_bocere.model.entries.options import PARTICIPLE, Option
from ang_bocere.model.scores import Analysis

INFLECTED = ("NOUN", "PROPN", "ADJ", "VERB", "AUX", "PRON", "DET")
# How much of a reading's lag behind the best one its features bear, and past what cost it is left out.
LAG_SHARE, MAX_LAG_COST = 0.5, 4
# A reading that lags by no more than this is a likely one.
LIKELY_LAG = 3
NO_TAG_CLUE, NO_FEATS_CLUE = json.dumps([[], [], False]), json.dumps([[["", [], 0]], []])


def tag_clue(options: list[Option], analyses: Sequence[Analysis], lengths: Lengths, *, is_capitalised: bool) -> str:
    """The kinds of the options, each with what the length marks cost it; the tags in the treebanks; the capital."""
    if not options:
        return NO_TAG_CLUE
    kinds = {(option.kind, 0.0) for option in options}
    if lengths != UNKNOWN:
        costs = [(length_cost(option.longs, lengths), option) for option in options]
        # Only a likely reading shows that the marks are the dictionary's.
        best = max(option.score for option in options)
        least = min(cost + max(0.0, best - option.score - LIKELY_LAG) for cost, option in costs)
        costs = [(round(min(MARKED_COST, max(0.0, cost - least)), 1), option) for cost, option in costs]
        kinds = {(option.kind, cost) for cost, option in costs}
        # A tag that only the treebanks give, as PROPN is for god, is as likely as the entries that they give it to.
        for label, upos, _, _ in analyses:
            kinds |= {(upos, cost) for cost, o in costs if o.label == label and not is_own(o.kind, upos)}
    return json.dumps([sorted(kinds), sorted({row[1] for row in analyses}), is_capitalised])


def feats_clue(options: list[Option], scores: list[float], analyses: Sequence[Analysis], upos: str) -> str:
    """The cells, genders and cost of each likely reading, and the features that only the treebanks give the form."""
    best = max(scores)
    lags: dict[tuple[str, tuple[str, ...]], int] = {}
    for option, score in zip(options, scores, strict=True):
        if (lag := round(LAG_SHARE * (best - score))) < lags.get(limits := _limits(option, upos), MAX_LAG_COST):
            lags[limits] = lag
    # A reading that allows anything leaves nothing for a costlier one to say.
    ceiling = lags.get(("", ()), MAX_LAG_COST)
    readings = sorted((*limits, lag) for limits, lag in lags.items() if lag < ceiling or limits == ("", ()))
    seen = {row[2] for row in analyses if row[1] == upos}
    unforeseen = [feats for feats in seen if all(lag or count_clashes(cells, feats) for cells, _, lag in readings)]
    return json.dumps([readings, sorted(unforeseen)])


def is_own(kind: str, upos: str) -> bool:
    return upos in ("VERB", "AUX", "ADJ") if kind == PARTICIPLE else kind in OWN_CLASSES.get(upos, ())


def _limits(option: Option, upos: str) -> tuple[str, tuple[str, ...]]:
    """The cells and the genders that a reading allows. A guess, or a word of another class, allows any."""
    is_known = (option.entry.id or option.split) and is_own(option.kind, upos)
    return (option.cells, option.entry.genders if upos == "NOUN" else ()) if is_known else ("", ())
