"""The entries that a form could belong to, each scored as far as that is possible without its tags."""

from collections.abc import Iterator, Mapping, Sequence
from math import log1p
from typing import Any, Generic, NamedTuple

from ang_bocere.dictionary import Dictionary, Entry, Reading
from ang_bocere.dictionary.cells import PAST_PARTICIPLE
from ang_bocere.dictionary.compounds import Split, join, splits
from ang_bocere.dictionary.lookup import FAR, NEAR
from ang_bocere.model.entries.guesses import guesses
from ang_bocere.model.entries.lengths import long_syllables
from ang_bocere.model.scores import Score

# The kind of an option is its entry's word class, or this.
PARTICIPLE = "participle"
# Past this length, a longer part makes a compound no likelier.
LONG_PART = 5


class Option(NamedTuple):
    """One reading of a form. `label` tells entries apart, also those without an id."""

    label: str
    entry: Entry
    kind: str
    cells: str
    # A bit for each long syllable, or `None` if the lengths are not known.
    longs: int | None
    score: Any
    # For a compound, how it is made.
    split: Split | None = None


def label_of(entry: Entry) -> str:
    return entry.id or f"?{entry.headword}.{entry.word_class}"


class Finder(Generic[Score]):
    """`counts` holds how often an entry occurs in the treebanks and, by estimate, in unlabelled text."""

    def __init__(
        self, dictionary: Dictionary, counts: Mapping[str, Sequence[float]], weights: Mapping[str, Score]
    ) -> None:
        self._dictionary = dictionary
        self._counts = counts
        self._weights = weights
        self._standings: dict[str, Score] = {}

    def near(self, norm: str) -> list[Option]:
        """The entries that have this form, in their own spelling or a near one."""
        return self._listed(self._dictionary.readings(norm, NEAR))

    def far(self, norm: str) -> list[Option]:
        """The entries that have it in another dialect, and the compounds that it could be."""
        readings = [reading for reading in self._dictionary.readings(norm, FAR) if reading.distance == FAR]
        options = self._listed(readings, self._weights["far, by length"] * (min(len(norm), 2 * LONG_PART) / LONG_PART))
        for split, readings in splits(self._dictionary, norm):
            options += self._compounds(split, readings, len(norm))
        return options

    def guessed(self, norm: str, word_class: str) -> list[Option]:
        """Headwords that the form could have if the dictionary lacks its word."""
        weights = self._weights
        return [
            Option(label_of(entry), entry, word_class, cells, None, weights[model] + weights[f"{model} -{ending}"])
            for entry, cells, model, ending in guesses(self._dictionary.endings, norm, word_class)
        ]

    def attested(self, entry: Entry) -> Option:
        """An entry that only a treebank gives this form."""
        score = self._weights["attested"] + self._standing(entry)
        return Option(label_of(entry), entry, entry.word_class, "", None, score)

    def _listed(self, readings: list[Reading], extra: Score | None = None) -> list[Option]:
        options = []
        for reading, kind in _merged(readings):
            entry = reading.entry
            score = self._standing(entry) + self._spelling(reading, kind)
            longs = long_syllables(reading.standard)
            options.append(Option(entry.id, entry, kind, reading.cells, longs, score + extra if extra else score))
        return options

    def _compounds(self, split: Split, readings: list[Reading], length: int) -> Iterator[Option]:
        weights, first = self._weights, len(split.letters)
        route = f"prefix {split.letters}" if split.is_prefix else "compound"
        shape = weights[route] + weights["first part"] * min(first, LONG_PART)
        shape += weights["last part"] * min(length - first, LONG_PART) + weights["first part, cost"] * split.cost
        for reading, kind in _merged(readings):
            last = reading.entry
            score = shape + self._spelling(reading, kind) + weights[f"compound {kind}"]
            score += weights["last part, count"] * log1p(sum(self._counts.get(last.id, ())))
            entry = join(split.letters, split.gloss, last)
            yield Option(label_of(entry), entry, kind, reading.cells, None, score, split._replace(last=last.id))

    def _spelling(self, reading: Reading, kind: str) -> Score:
        weights, entry = self._weights, reading.entry
        score = weights[f"distance {reading.distance}"] + weights["variant"] * reading.is_variant
        score += weights[f"levelled {kind}"] * reading.is_levelled + weights["no cells"] * (not reading.cells)
        if PAST_PARTICIPLE in reading.cells and entry.headword.startswith("ge") and reading.standard[2:4] != "ge":
            score += weights["own participle" if "participle" in entry.labels else "participle of a verb in ge-"]
        return score

    def _standing(self, entry: Entry) -> Score:
        """How likely an entry is, whatever the form."""
        label = label_of(entry)
        if label not in self._standings:
            weights = self._weights
            labelled, unlabelled = self._counts.get(label, (0, 0))
            score = weights["labelled"] * log1p(labelled) + weights["unlabelled"] * log1p(unlabelled)
            score += weights["prominence"] * entry.prominence + weights["rare"] * ("rare" in entry.labels)
            self._standings[label] = score
        return self._standings[label]


def _merged(readings: list[Reading]) -> Iterator[tuple[Reading, str]]:
    """Readings that differ only in their cells become one, except that participles stand apart."""
    merged: dict[tuple[Any, ...], tuple[Reading, list[str]]] = {}
    for reading in readings:
        entry = reading.entry
        for cell in reading.cells.split("+"):
            kind = PARTICIPLE if "Part" in cell else entry.word_class
            key = kind, entry.id, long_syllables(reading.standard), *reading[3:]
            merged.setdefault(key, (reading, []))[1].append(cell)
    for (kind, *_), (reading, cells) in merged.items():
        yield reading._replace(cells="+".join(dict.fromkeys(cells))), kind
