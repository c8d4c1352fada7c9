"""The lemmatiser for a language without our dictionary: it chooses among a lexicon's candidates."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import exp
from unicodedata import normalize

from ang_bocere.lang.patterns import stored_spelling
from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.calibration import Calibration
from ang_bocere.model.candidates import Ranker
from ang_bocere.model.lemmas import Lemma, lemma_of_sign, read_norm
from ang_bocere.model.lexicon import Lexicon
from ang_bocere.model.scores import NONE_OF_THESE, correction_key
from ang_bocere.model.storage import pack, unpack
from ang_bocere.ud.sentence import BLANK


class LemmaModel:
    FILES = ("lexicon.json.gz", "ranker.json.gz")

    def __init__(
        self, spelling: Spelling, lexicon: Lexicon, weights: Mapping[str, float], calibration: Calibration
    ) -> None:
        self.spelling = spelling
        self.lexicon = lexicon
        self.seen = lexicon.seen
        self.weights = weights
        self.calibration = calibration
        self._ranker = Ranker(lexicon, spelling, defaultdict(float, weights))
        self.lemmatise = lru_cache(maxsize=2**17)(self._lemmatise)

    def _lemmatise(self, form: str, upos: str, feats: str) -> Lemma:
        plain, norm = read_norm(self.spelling, form, upos)
        if own := lemma_of_sign(form, plain, upos, is_foreign=upos == "X" and norm not in self.seen):
            return own
        if lemma := self.lexicon.corrected.get(correction_key(norm, upos, feats)):
            return self.describe(lemma, upos)
        scores = self._ranker(norm, upos, feats)
        best = max(scores, key=scores.__getitem__)
        probability = exp(scores[best]) / (sum(map(exp, scores.values())) + exp(self.weights.get(NONE_OF_THESE, 0)))
        lemma = normalize("NFC", best)
        return Lemma(lemma, *self.lexicon.describe(lemma, upos), round(self.calibration(probability), 4))

    def describe(self, lemma: str, upos: str, form: str = "", feats: str = BLANK, gloss: str = "") -> Lemma:
        """The gloss of a lemma that was given."""
        return Lemma(lemma, *self.lexicon.describe(lemma, upos), 1.0)

    def glosses(self) -> Iterable[str]:
        return (gloss.partition(":")[2] for row in self.lexicon.lemmas.values() for gloss in row.split("\t")[2:])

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
