"""Choose among the lexicon's candidates with a log-linear model."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import exp
from typing import NamedTuple
from unicodedata import normalize

from ang_bocere.lang.patterns import stored_spelling
from ang_bocere.lang.spelling import Spelling, is_punctuation
from ang_bocere.model.calibration import Calibration
from ang_bocere.model.candidates import NONE_OF_THESE, Ranker
from ang_bocere.model.embedding import NUMERAL
from ang_bocere.model.features import MAX_WORD_LENGTH
from ang_bocere.model.lexicon import Lexicon
from ang_bocere.model.storage import pack, unpack


class Lemma(NamedTuple):
    """`source` is `treebank`, `dictionary` or `guess`, or `form` for a token that is its own lemma."""

    lemma: str
    source: str
    gloss: str
    confidence: float


class LemmaModel:
    FILES = ("lexicon.json.gz", "ranker.json.gz")

    def __init__(
        self, spelling: Spelling, lexicon: Lexicon, weights: Mapping[str, float], calibration: Calibration
    ) -> None:
        self.spelling = spelling
        self.lexicon = lexicon
        self.weights = weights
        self.calibration = calibration
        self._ranker = Ranker(lexicon, spelling, defaultdict(float, weights))
        self.lemmatise = lru_cache(maxsize=2**17)(self._lemmatise)

    def _lemmatise(self, form: str, upos: str, feats: str) -> Lemma:
        plain = self.spelling.plain(form)
        if upos == "CCONJ":
            # A digit that is tagged as a conjunction is a sign, such as 7 for "and".
            plain = self.spelling.read_sign(plain)
        if not plain.isalpha() and is_punctuation(plain):
            return Lemma(normalize("NFC", "".join(form.split()) or form), "form", "", 1.0)
        norm = plain.lower()
        is_figure = upos == "NUM" and NUMERAL.fullmatch(plain.upper())
        if is_figure or len(norm) > MAX_WORD_LENGTH or (upos == "X" and norm not in self.lexicon.seen):
            return Lemma(plain, "form", "", 0.99 if is_figure else 0.5)

        scores = self._ranker(norm, upos, feats)
        best = max(scores, key=scores.__getitem__)
        probability = exp(scores[best]) / (sum(map(exp, scores.values())) + exp(self.weights.get(NONE_OF_THESE, 0)))
        return self.describe(normalize("NFC", best), upos, round(self.calibration(probability), 4))

    def describe(self, lemma: str, upos: str, confidence: float = 1.0) -> Lemma:
        return Lemma(lemma, *self.lexicon.describe(lemma, upos), confidence)

    def to_files(self) -> dict[str, bytes]:
        settings = {"spelling": self.spelling.table, "weights": self.weights, "calibration": self.calibration}
        return {"lexicon.json.gz": pack(vars(self.lexicon)), "ranker.json.gz": pack(settings)}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "LemmaModel":
        settings = unpack(files["ranker.json.gz"])
        lexicon = Lexicon(**unpack(files["lexicon.json.gz"]))
        return cls(
            stored_spelling(settings["spelling"]), lexicon, settings["weights"], Calibration(*settings["calibration"])
        )
