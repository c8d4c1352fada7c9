"""Compare lemmas across treebanks, which spell their headwords each in its own way."""

import re
from collections.abc import Sequence

from ang_bocere.lang.spelling import Spelling
from ang_bocere.scoring.alignment import Alignment
from ang_bocere.ud.sentence import BLANK

# What treebanks add after a headword: a homograph's number, a gloss, a word class.
_REMARK = re.compile(r"(?<=[^\W\d])#?\d+$|\s+[‘“'\"(].*")


def spelling_keys(lemma: str, spelling: Spelling) -> set[str]:
    """What all spellings of a headword share. `bēon/wesan` offers two headwords."""
    headwords = [part for part in _REMARK.sub("", lemma).split("/") if part] or [lemma]
    return {spelling.loosen(spelling.unprefixed(spelling.fold(headword))) for headword in headwords}


def score_lemmas(alignments: Sequence[Alignment], spelling: Spelling) -> dict[str, float]:
    """The share of gold lemmas that are matched letter for letter, and in any spelling."""
    pairs = [
        (gold.word.lemma, ours.word.lemma if ours else None)
        for alignment in alignments
        for gold, ours in alignment.pairs
        if gold.word.lemma != BLANK
    ]
    if not pairs:
        return {}
    exact = sum(gold == ours for gold, ours in pairs)
    loose = sum(bool(ours and spelling_keys(gold, spelling) & spelling_keys(ours, spelling)) for gold, ours in pairs)
    return {
        "words": len(pairs),
        "exact": round(100 * exact / len(pairs), 2),
        "any_spelling": round(100 * loose / len(pairs), 2),
    }
