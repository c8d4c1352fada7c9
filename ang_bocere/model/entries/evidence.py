"""What the dictionary says of a word's tag and features. It is added to the network's scores."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ang_bocere.dictionary.cells import parse_cells
from ang_bocere.dictionary.entry import OTHER_CLASSES, OWN_CLASSES
from ang_bocere.model.entries.lengths import MARKED_COST, UNKNOWN, Lengths, length_cost, read_lengths
from ang_bocere.model.entries.model import CACHE_SIZE, EntryModel
from ang_bocere.model.entries.options import PARTICIPLE, Option
from ang_bocere.model.labels import Labels
from ang_bocere.ud.sentence import BLANK, parse_pairs

# What a tag costs if the form has no entry of its own class but one of a related class, and if it has neither.
RELATED_CLASS_COST, OTHER_CLASS_COST = 1.0, 2.5
# What it costs to contradict the paradigm, and a noun's gender.
CLASH_COST, GENDER_COST = 2.5, 8.0
# How much of a reading's lag behind the best one its features bear.
LAG_SHARE = 0.5
RULED_OUT = 100.0
# Features that no word with this tag can have.
IMPOSSIBLE = {
    "NOUN": ("Mood", "Tense", "Person", "VerbForm", "Degree"),
    "PROPN": ("Mood", "Tense", "Person", "VerbForm", "Degree"),
    "ADJ": ("Mood", "Person"),
    "ADV": ("Mood", "Tense", "Person"),
}
_INFLECTED = ("NOUN", "PROPN", "ADJ", "VERB", "AUX", "PRON", "DET")

Row = NDArray[np.float32]


class Witness:
    """Gives a row of scores for each form, over a model's tags or its bundles of features."""

    def __init__(self, model: EntryModel, labels: Labels) -> None:
        self._model, self._tags = model, labels.upos
        self._bundles = [{"Degree": "Pos"} | parse_pairs(feats) for feats in labels.feats]
        self._bundle_numbers = {feats: number for number, feats in enumerate(labels.feats)}
        self._tag_row, self._feats_row = (lru_cache(CACHE_SIZE)(row) for row in (self._weigh_tags, self._weigh_feats))
        self._of_kinds, self._of_readings = (lru_cache(2**13)(row) for row in (self._tag_costs, self._feats_costs))
        self._clashes, self._differs = cache(self._clash_with), cache(self._differ_from)
        self._impossible = cache(self._rule_out)

    def __call__(self, texts: list[list[str]]) -> "Testimony":
        words: list[tuple[str, Lengths]] = []
        for forms in texts:
            marking = self._model.marking(forms)
            words += [(form, read_lengths(form, marking) if marking else UNKNOWN) for form in forms]
        return Testimony(self, words)

    def tags(self, words: list[tuple[str, Lengths]]) -> Row:
        return np.array(list(map(self._tag_row, words)))

    def feats(self, words: list[tuple[str, Lengths]], tags: list[int]) -> Row:
        return np.array(list(map(self._feats_row, words, tags)))

    def _weigh_tags(self, word: tuple[str, Lengths]) -> Row:
        form, lengths = word
        norm = self._model.spelling.fold(form)
        options = self._model.near(norm) if norm.isalpha() else []
        seen = frozenset([row[1] for row in self._model.seen.get(norm, ())])
        if lengths == UNKNOWN or not options:
            return self._of_kinds(frozenset([(option.kind, 0.0) for option in options]), seen, form[0].isupper())
        costs = [length_cost(option.longs, lengths) for option in options]
        # Only a likely reading shows that the marks are the dictionary's.
        best = max(option.score for option in options)
        least = min(cost + max(0.0, best - option.score - 3) for cost, option in zip(costs, options, strict=True))
        kinds = {
            (option.kind, min(MARKED_COST, max(0.0, cost - least))) for cost, option in zip(costs, options, strict=True)
        }
        return self._of_kinds(frozenset(kinds), seen, form[0].isupper())

    def _tag_costs(self, kinds: frozenset[tuple[str, float]], seen: frozenset[str], is_capitalised: bool) -> Row:
        """`kinds` are those of the form's options, each with what the length marks cost it."""
        row = np.zeros(len(self._tags), np.float32)
        for number, upos in enumerate(self._tags) if kinds else ():
            own = [cost for kind, cost in kinds if _is_own(kind, upos)]
            related = [cost for kind, cost in kinds if kind.replace(PARTICIPLE, "v") in OTHER_CLASSES.get(upos, ())]
            if own:
                row[number] = -min(own)
            elif upos in seen:
                row[number] = -min(related, default=0.0)
            elif upos in OWN_CLASSES and not (upos == "PROPN" and is_capitalised):
                row[number] = -min(related) - RELATED_CLASS_COST if related else -OTHER_CLASS_COST
        return row

    def _weigh_feats(self, word: tuple[str, Lengths], tag: int) -> Row:
        (form, lengths), upos, model = word, self._tags[tag], self._model
        norm = model.spelling.fold(form)
        if upos not in _INFLECTED or not norm.isalpha():
            return self._impossible(upos)
        options = model.options(norm, upos, form[0].isupper())
        scores = model.scores(norm, upos, BLANK, form[0].isupper(), lengths) if len(options) > 1 else [0.0]
        best = max(scores)
        readings = frozenset(
            [
                (*_limits(option, upos), lag)
                for option, score in zip(options, scores, strict=True)
                if (lag := round(LAG_SHARE * (best - score))) < GENDER_COST / 2
            ]
        )
        seen = frozenset([row[2] for row in model.seen.get(norm, ()) if row[1] == upos])
        return self._of_readings(readings, seen, upos)

    def _feats_costs(
        self, readings: frozenset[tuple[str, tuple[str, ...], int]], seen: frozenset[str], upos: str
    ) -> Row:
        """The treebanks overrule a paradigm, but not a noun's gender."""
        attested = [self._bundle_numbers[feats] for feats in seen if feats in self._bundle_numbers]
        rows = []
        for cells, genders, lag in readings:
            costs = self._clashes(cells) * np.float32(CLASH_COST)
            costs[attested] = 0
            if genders:
                costs += self._differs("Gender", frozenset(genders), is_required=True) * np.float32(GENDER_COST)
            rows.append(costs + np.float32(lag))
        return self._impossible(upos) - (np.minimum.reduce(rows) if len(rows) > 1 else rows[0])

    def _clash_with(self, cells: str) -> NDArray[np.bool_]:
        """Which bundles none of the cells allows."""
        clashes = np.ones(len(self._bundles), bool)
        for cell in parse_cells(cells):
            clashes &= np.any([self._differs(*feature) for feature in cell.items()], axis=0)
        return clashes

    def _differ_from(self, name: str, values: frozenset[str], *, is_required: bool = False) -> NDArray[np.bool_]:
        return np.array(
            [values.isdisjoint(bundle[name].split(",")) if name in bundle else is_required for bundle in self._bundles]
        )

    def _rule_out(self, upos: str) -> Row:
        names = IMPOSSIBLE.get(upos, ())
        has_any = [any(bundle.get(name, "Pos") != "Pos" for name in names) for bundle in self._bundles]
        return np.array(has_any, np.float32) * np.float32(-RULED_OUT)


class Testimony(NamedTuple):
    """The `TagEvidence` for a run of words."""

    witness: Witness
    words: list[tuple[str, Lengths]]

    def upos(self, places: NDArray[np.int64]) -> Row:
        return self.witness.tags(list(map(self.words.__getitem__, places.tolist())))

    def feats(self, places: NDArray[np.int64], upos: NDArray[np.int64]) -> Row:
        return self.witness.feats(list(map(self.words.__getitem__, places.tolist())), upos.tolist())


def _is_own(kind: str, upos: str) -> bool:
    return upos in ("VERB", "AUX", "ADJ") if kind == PARTICIPLE else kind in OWN_CLASSES.get(upos, ())


def _limits(option: Option, upos: str) -> tuple[str, tuple[str, ...]]:
    """The cells and the genders that a reading allows. A guess, or a word of another class, allows any."""
    is_known = (option.entry.id or option.split) and _is_own(option.kind, upos)
    return (option.cells, option.entry.genders if upos == "NOUN" else ()) if is_known else ("", ())
