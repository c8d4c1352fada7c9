"""Choose a word's entry, and say how likely the others are."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat
from math import exp
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.dictionary.entry import OWN_CLASSES
from ang_bocere.lang.patterns import stored_spelling
from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.calibration import Calibration
from ang_bocere.model.entries import clues
from ang_bocere.model.entries.answers import AnswerTable
from ang_bocere.model.entries.chances import DOUBT, Chances, list_alternatives, normalise, share_out
from ang_bocere.model.entries.given import find_given
from ang_bocere.model.entries.lengths import (
    UNKNOWN,
    Lengths,
    Marking,
    find_marking,
    has_marks,
    length_cost,
    read_lengths,
)
from ang_bocere.model.entries.options import Finder, Option
from ang_bocere.model.entries.ranking import FITTING_KINDS, Ranker
from ang_bocere.model.entries.table import FAR_MARK, OptionTable
from ang_bocere.model.lemmas import Lemma, lemma_of_sign, read_norm
from ang_bocere.model.scores import NONE_OF_THESE, Analysis, correction_key
from ang_bocere.model.storage import pack, unpack
from ang_bocere.ud.sentence import BLANK, Alternative

DICTIONARY_FILE = "dictionary.json.gz"
# Options that score this much less than the best of their kind are dropped.
MAX_LAG = 7.0
CACHE_SIZE = 2**16


@dataclass
class Learnt:
    """What training adds to the dictionary."""

    weights: dict[str, float]
    # Norm: its analyses in the treebanks.
    seen: dict[str, Sequence[Analysis]]
    # Label: its count in the treebanks, and its estimated count in unlabelled text.
    counts: dict[str, tuple[float, float]]
    # The norms that the treebanks capitalise within a sentence, though not as names.
    titles: list[str] = field(default_factory=list)
    # A form with its tags: the label that a user's corrections give it, and the lemma as the user spells it.
    corrected: dict[str, tuple[str, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # JSON gives lists, which the garbage collector would go on watching.
        self.seen = {norm: tuple(map(tuple, rows)) for norm, rows in self.seen.items()}  # type: ignore[arg-type]
        self.counts = {label: (labelled, unlabelled) for label, (labelled, unlabelled) in self.counts.items()}


class Rival(NamedTuple):
    """A word's next likeliest tags, and their probability."""

    upos: str
    feats: str
    doubt: float


NO_RIVAL = Rival("", BLANK, 0.0)


class EntryModel:
    FILES = (DICTIONARY_FILE, "entries.json.gz")

    def __init__(
        self,
        spelling: Spelling,
        dictionary: Dictionary,
        learnt: Learnt,
        table: OptionTable,
        answers: AnswerTable,
        calibration: Calibration,
    ) -> None:
        self.spelling, self.dictionary, self.learnt, self.calibration = spelling, dictionary, learnt, calibration
        self.table, self.answers = table, answers
        self.seen = learnt.seen
        weights = defaultdict(float, learnt.weights)
        self._none = exp(weights[NONE_OF_THESE])
        self._finder = Finder(dictionary, learnt.counts, weights)
        self.near, self.far = (lru_cache(CACHE_SIZE)(look_up) for look_up in (self._near, self._far))
        self._ranker = Ranker(dictionary, learnt.seen, weights, self._finder, self.near, self.far)
        self.options = lru_cache(CACHE_SIZE)(self._options)
        self._weighed = lru_cache(CACHE_SIZE)(self._weigh)
        self._patterns = lru_cache(CACHE_SIZE)(self._long_patterns)
        self.describe = lru_cache(CACHE_SIZE)(self._describe)

    def marking(self, forms: list[str]) -> Marking | None:
        """How a text marks length, if it has any marks."""
        return find_marking(forms, self._patterns)

    def lengths(self, forms: list[str]) -> NDArray[np.int64]:
        """The `Lengths` that each word of a text shows, given how the whole text marks them."""
        if not (marking := self.marking(forms)):
            return np.full(len(forms), UNKNOWN)
        marked = {form: read_lengths(form, marking) for form in filter(has_marks, set(forms))}
        return np.fromiter(map(marked.get, forms, repeat(marking.is_complete)), np.int64, len(forms))

    def tag_clue(self, norm: str, is_capitalised: bool, lengths: Lengths) -> str:
        if row := self.answers.row(norm, is_capitalised, lengths != UNKNOWN):
            return self.answers.tag_clue(row)
        options = self.near(norm) if norm.isalpha() else []
        return clues.tag_clue(options, self.seen.get(norm, ()), lengths, is_capitalised=is_capitalised)

    def feats_clue(self, norm: str, upos: str, is_capitalised: bool, lengths: Lengths) -> str:
        if upos not in clues.INFLECTED or not norm.isalpha():
            return clues.NO_FEATS_CLUE
        if clue := self.answers.feats_clue(self.answers.row(norm, is_capitalised, lengths != UNKNOWN), upos):
            return clue
        options = self.options(norm, upos, is_capitalised)
        scores = self._scores(norm, upos, BLANK, is_capitalised, lengths) if len(options) > 1 else [0.0]
        return clues.feats_clue(options, scores, self.seen.get(norm, ()), upos)

    def chances(self, norm: str, upos: str, feats: str, is_capitalised: bool, lengths: Lengths) -> Chances:
        """The likeliest first."""
        row = self.answers.row(norm, is_capitalised, lengths != UNKNOWN)
        known = self.answers.chances(self.dictionary, row, upos, feats)
        return known or self._weighed(norm, upos, feats, is_capitalised, lengths)

    def shares(self, norm: str, is_capitalised: bool, lengths: Lengths) -> Chances:
        """How likely each entry is from the form alone, whatever its tags, if there is a choice."""
        if row := self.answers.row(norm, is_capitalised, lengths != UNKNOWN):
            return self.answers.shares(self.dictionary, row)
        options = self.near(norm)
        shares = share_out(options, self.seen.get(norm, ()), lengths) if len(options) > 1 else {}
        return shares if len(shares) > 1 else {}

    def lemmatise(self, form: str, upos: str, feats: str, lengths: Lengths = UNKNOWN, rival: Rival = NO_RIVAL) -> Lemma:
        plain, norm = read_norm(self.spelling, form, upos)
        is_foreign = upos not in OWN_CLASSES and upos != BLANK
        if own := lemma_of_sign(form, plain, upos, is_foreign=is_foreign):
            return own._replace(lemma=own.lemma.upper()) if upos == "NUM" and plain.isalpha() else own
        if self.learnt.corrected and (given := self.learnt.corrected.get(correction_key(norm, upos, feats))):
            return self._lemma(self._ranker.entry(given[0]), 1.0)._replace(lemma=given[1])
        is_capitalised = plain[0] != norm[0]
        chances = rivals = self.chances(norm, upos, feats, is_capitalised, lengths)
        chosen, (probability, entry) = next(iter(chances.items()))
        # A rival tag that has no entry for the form is not worth a search of the dialects.
        if (doubt := rival.doubt) and self._may_have(norm, rival.upos, is_capitalised):
            rivals = self.chances(norm, rival.upos, rival.feats, is_capitalised, lengths)
            probability = (1 - doubt) * probability + doubt * rivals.get(chosen, (0.0,))[0]
        elif not entry.id:
            probability *= 1 - doubt
        shares = self.shares(norm, is_capitalised, lengths)
        alternatives: tuple[Alternative, ...] = ()
        if len(chances) > 1 or shares or len(rivals) > 1 or chosen not in rivals:
            readings = [(upos, (1 - doubt) * (1 - DOUBT), chances), (rival.upos, doubt * (1 - DOUBT), rivals)]
            alternatives = list_alternatives(entry, readings, shares)
        return self._lemma(entry, round(self.calibration(probability), 4), alternatives)

    def _describe(self, lemma: str, upos: str, form: str = "", feats: str = BLANK, gloss: str = "") -> Lemma:
        """The entry and the gloss of a lemma that was given. Its form and gloss help to tell homographs apart."""
        norm = self.spelling.fold(form) if form else ""
        chances = self._weighed(norm, upos, feats, form[0].isupper(), UNKNOWN) if norm.isalpha() else {}
        entry = find_given(self.dictionary, lemma, upos, gloss, chances.values())
        return self._lemma(entry, 1.0)._replace(lemma=lemma) if entry else Lemma(lemma, "guess", "", 1.0)

    def glosses(self) -> Iterable[str]:
        return (entry.gloss for entry in self.dictionary)

    def to_files(self) -> dict[str, bytes]:
        tables = {"spelling": self.spelling.table, "calibration": self.calibration}
        tables |= {"learnt": vars(self.learnt), "table": vars(self.table), "answers": vars(self.answers)}
        return dict(zip(self.FILES, (pack(self.dictionary.to_json()), pack(tables)), strict=True))

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "EntryModel":
        dictionary: dict[str, Any]
        dictionary, tables = (unpack(files[name]) for name in cls.FILES)
        return cls(
            stored_spelling(tables["spelling"]),
            Dictionary(**dictionary),
            Learnt(**tables["learnt"]),
            OptionTable(**tables["table"]),
            AnswerTable(**tables["answers"]),
            Calibration(*tables["calibration"]),
        )

    def _lemma(self, entry: Entry, confidence: float, alternatives: tuple[Alternative, ...] = ()) -> Lemma:
        source = "guess" if not entry.id else "treebank" if self.learnt.counts.get(entry.id, (0,))[0] else "dictionary"
        return Lemma(entry.headword, source, entry.gloss, confidence, entry.id, alternatives)

    def _may_have(self, norm: str, upos: str, is_capitalised: bool) -> bool:
        row = self.answers.row(norm, is_capitalised, is_marked=False)
        return self.answers.feats_clue(row, upos) is not None if row else self._ranker.is_settled(norm, upos)

    def _near(self, norm: str) -> list[Option]:
        return self.table.read(self.dictionary, norm) if norm in self.table.options else _prune(self._finder.near(norm))

    def _far(self, norm: str) -> list[Option]:
        key = norm + FAR_MARK
        return self.table.read(self.dictionary, key) if key in self.table.options else _prune(self._finder.far(norm))

    def _options(self, norm: str, upos: str, is_capitalised: bool) -> list[Option]:
        return self._ranker.options(norm, upos, is_capitalised=is_capitalised)

    def _scores(self, norm: str, upos: str, feats: str, is_capitalised: bool, lengths: Lengths) -> list[float]:
        """One for each of the word's `options`."""
        options = self.options(norm, upos, is_capitalised)
        scores = self._ranker(options, norm, upos, feats, is_capitalised=is_capitalised)
        if lengths == UNKNOWN:
            return scores
        # An editor may mark a word otherwise than the dictionary does, so only the differences count.
        costs = [length_cost(option.longs, lengths) for option in options]
        fitting = FITTING_KINDS.get(upos, ())
        pairs = [(cost, option) for cost, option in zip(costs, options, strict=True) if option.longs is not None]
        least = min((cost for cost, option in pairs if option.kind in fitting), default=0.0)
        return [score - max(0.0, cost - least) for score, cost in zip(scores, costs, strict=True)]

    def _weigh(self, norm: str, upos: str, feats: str, is_capitalised: bool, lengths: Lengths) -> Chances:
        scores = self._scores(norm, upos, feats, is_capitalised, lengths)
        return normalise(self.options(norm, upos, is_capitalised), list(map(exp, scores)), self._none)

    def _long_patterns(self, form: str) -> set[int]:
        norm = self.spelling.fold(form)
        return {option.longs for option in self.near(norm) if option.longs is not None} if norm.isalpha() else set()


def _prune(options: list[Option]) -> list[Option]:
    """Length marks may yet favour any pattern of long syllables, so each is a kind of its own."""
    best: dict[tuple[str, int | None], float] = {}
    for option in options:
        best[option.kind, option.longs] = max(option.score, best.get((option.kind, option.longs), option.score))
    return [option for option in options if option.score > best[option.kind, option.longs] - MAX_LAG]
