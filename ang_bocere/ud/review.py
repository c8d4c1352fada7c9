"""Correct an analysed text, a sentence at a time."""

import re
from dataclasses import replace
from math import prod
from statistics import fmean
from unicodedata import normalize

from ang_bocere.ud.check import check_sentence
from ang_bocere.ud.layers import COLUMNS, ENTRY, GLOSS, LAYERS, LEMMA_SOURCE
from ang_bocere.ud.marks import CHECKED, is_checked, without_marks
from ang_bocere.ud.sentence import BLANK, Sentence, Word, parse_pairs

EDITABLE = tuple(layer.name for layer in COLUMNS)
# The keys of the confidences in MISC, by their kind: `tag` for `TagConf`.
CONFIDENCES = {key.removesuffix("Conf").lower(): key for layer in LAYERS.values() if (key := layer.confidence)}
DOUBTFUL_BELOW = 0.7
_NUMBER = re.compile(r"[01](?:\.[0-9]+)?")

# For each word, the texts of its editable cells.
Cells = list[list[str]]


def confidences(word: Word) -> dict[str, float]:
    """The model's confidences that MISC holds. A word that it did not label has none."""
    misc = parse_pairs(word.misc)
    return {kind: float(misc[key]) for kind, key in CONFIDENCES.items() if _NUMBER.fullmatch(misc.get(key, ""))}


def confidence(sentence: Sentence) -> float:
    """The mean, over the words, of the chance that tag, lemma and head are all right."""
    return fmean(prod(confidences(word).values()) for word in sentence.words)


def trusted(sentences: list[Sentence]) -> list[Sentence]:
    """Beside checked sentences, the rest are the model's own guesses."""
    return [sentence for sentence in sentences if is_checked(sentence)] or sentences


class Review:
    """A text under correction. `order` puts the least confident sentences first, and checked ones last.

    An edit that is refused stays as a draft, since some corrections, such as a new root, take two steps.
    """

    def __init__(self, sentences: list[Sentence]) -> None:
        self.sentences = sentences
        self.order = sorted(range(len(sentences)), key=lambda i: (is_checked(sentences[i]), confidence(sentences[i])))
        self.drafts: dict[int, Cells] = {}
        self.reasons: dict[int, list[str]] = {}

    def cells(self, index: int) -> Cells:
        words = self.sentences[index].words
        saved = [[BLANK if (v := getattr(word, name)) is None else str(v) for name in EDITABLE] for word in words]
        return self.drafts.get(index, saved)

    def correct(self, index: int, cells: Cells) -> list[str]:
        """Save these cells and mark the sentence as checked, or else return the reasons why not."""
        old = self.sentences[index]
        rows = [dict(zip(EDITABLE, map(_tidy, row), strict=True)) for row in cells]
        reasons = [
            f"Word {number}: the head {row['head']!r} is not a number; give a word's number, or 0 for the root"
            for number, row in enumerate(rows, start=1)
            if not re.fullmatch("[0-9]{1,9}", row["head"])
        ]
        if not reasons:
            words = [
                _edited(word, row, number) for number, (word, row) in enumerate(zip(old.words, rows, strict=True), 1)
            ]
            new = replace(old, words=words, comments=without_marks(old.comments, CHECKED), line=0, damage=None)
            new.set("text", new.text)
            # A label that came with the file is its corpus's own.
            accepted = {problem for _, problem, _ in check_sentence(old)}
            findings = (finding for finding in check_sentence(new) if finding[1] not in accepted)
            reasons = [f"Word {number}: {problem}; {mend}" for number, problem, mend in findings]
        if reasons:
            self.drafts[index], self.reasons[index] = cells, reasons
            return reasons
        new.set(CHECKED, "yes")
        self.sentences[index] = new
        self.drafts.pop(index, None)
        self.reasons.pop(index, None)
        return []


def _tidy(cell: str) -> str:
    return normalize("NFC", " ".join(cell.split())) or BLANK


def _edited(word: Word, row: dict[str, str], number: int) -> Word:
    """The word as a person has checked it, without the model's remarks. Its `line` is its number."""
    feats = "|".join(sorted(row["feats"].replace(" ", "").split("|"), key=lambda pair: pair.partition("=")[0].lower()))
    edited = replace(word, line=number, alternatives=())
    for name, value in (
        row | {"feats": feats, "xpos": row["xpos"].replace(" ", "-"), "head": int(row["head"])}
    ).items():
        setattr(edited, name, value)
    edited.remove([*CONFIDENCES.values(), *_outdated_remarks(word, edited.lemma)])
    return edited


def _outdated_remarks(word: Word, lemma: str) -> list[str]:
    """A model's gloss comes with an entry or a lemma's source. Any other gloss is the user's own, and stays."""
    if lemma != word.lemma:
        return [ENTRY, GLOSS, LEMMA_SOURCE] if word.get(ENTRY) or word.get(LEMMA_SOURCE) else []
    # The lemma may yet be changed, so its source stays where nothing else shows whose the gloss is.
    return [] if word.get(GLOSS) and not word.get(ENTRY) else [LEMMA_SOURCE]
