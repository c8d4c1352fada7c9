"""Lay out a sheet for a reviser: each sentence's text, and under it a word on each line with its draft labels."""

from collections.abc import Iterator, Mapping

from ang_bocere.dictionary import Entry
from ang_bocere.ud.sentence import BLANK, Word
from dataset_builder.revised.answers import NAME_CODES, SHORT_RELATIONS
from dataset_builder.revised.codes import to_code
from dataset_builder.revised.entries import CHOICES, OPEN_TAGS, Entries
from dataset_builder.revised.sheet import Sheet

MAX_GLOSS = 30
_NAME_CODE = {label: code for code, label in NAME_CODES.items() if label != BLANK}
_SHORT_RELATION = {relation: short for short, relation in SHORT_RELATIONS.items()}


class Layout:
    """`flags` are the checks' findings on the draft, by word. A `rival`'s labels are shown where they differ."""

    def __init__(self, sheet: Sheet, entries: Entries, flags: Mapping[int, list[str]], rival: Sheet | None) -> None:
        self._sheet, self._entries, self._flags, self._rival = sheet, entries, flags, rival

    def sentence(self, number: int, heading: str) -> str:
        words = self._sheet.by_sentence[number]
        lines = (self._line(word) for word in words if word.line in self._sheet.addresses)
        return "\n".join([f"## {number}  {heading}", "".join(_text(words)), *lines, "\n"])

    def _differences(self, word: Word) -> list[str]:
        if not self._rival or word.line not in self._sheet.addresses:
            return []
        own, other = self._labels(word), self._labels(self._rival.words[word.line - 1])
        return [label or "O" for label, ours in zip(other, own, strict=True) if label != ours]

    def _line(self, word: Word) -> str:
        parts = [str(self._sheet.addresses[word.line][1]), word.form, *filter(None, self._labels(word))]
        for number, choice in enumerate(filter(None, (word.get(CHOICES) or "").split(",")), start=2):
            parts.append(f"| {number} {_describe(self._entries.dictionary[choice])}")
        if differences := self._differences(word):
            parts += ["≠", *differences]
        return " ".join([*parts, *(f"! {flag}" for flag in self._flags.get(word.line, ()))])

    def _labels(self, word: Word) -> list[str]:
        entry, lemma = self._entries.of(word), word.lemma
        if entry and (word.upos in OPEN_TAGS or not entry.id):
            lemma = f"{'' if entry.id else 'NEW:'}{lemma} {_gloss(entry)}".strip()
        return [lemma, word.upos, to_code(word.feats), self._arc(word), _NAME_CODE.get(word.entity, "")]

    def _arc(self, word: Word) -> str:
        if not (head := self._sheet.head(word)):
            return word.deprel
        sentence, number = self._sheet.addresses[head.line]
        place = number if sentence == self._sheet.addresses[word.line][0] else f"{sentence}.{number}"
        return f"{place}:{_SHORT_RELATION.get(word.deprel, word.deprel)}({head.form})"


def _describe(entry: Entry) -> str:
    genders = "".join(gender[0].lower() for gender in entry.genders)
    return " ".join(filter(None, [entry.headword, f"{entry.word_class}.{genders}".rstrip("."), _gloss(entry)]))


def _gloss(entry: Entry) -> str:
    return f"'{entry.gloss[:MAX_GLOSS]}'" if entry.gloss and entry.word_class != "name" else ""


def _text(words: list[Word]) -> Iterator[str]:
    """The words as they are printed, with a slash where a line of verse ends."""
    for word, following in zip(words, [*words[1:], words[-1]], strict=True):
        yield word.form + (" / " if word.get("Line") != following.get("Line") else " " * word.space_after)
