"""What the dictionary says of a word's tag and features. It is added to the network's scores."""

import json
from functools import cache, lru_cache, reduce
from itertools import repeat, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ang_bocere.dictionary.cells import parse_cells
from ang_bocere.dictionary.entry import OTHER_CLASSES, OWN_CLASSES
from ang_bocere.model.entries.clues import is_own
from ang_bocere.model.entries.lengths import UNKNOWN, Lengths, read_lengths
from ang_bocere.model.entries.model import CACHE_SIZE, EntryModel
from ang_bocere.model.entries.options import PARTICIPLE
from ang_bocere.model.labels import Labels
from ang_bocere.ud.sentence import parse_pairs

# What a tag costs if the form has no entry of its own class but one of a related class, and if it has neither.
RELATED_CLASS_COST, OTHER_CLASS_COST = 1.0, 2.5
# What it costs to contradict the paradigm, and a noun's gender.
CLASH_COST, GENDER_COST = 2.5, 8.0
RULED_OUT = 100.0
# Features that no word with this tag can have.
IMPOSSIBLE = {
    "NOUN": ("Mood", "Tense", "Person", "VerbForm", "Degree"),
    "PROPN": ("Mood", "Tense", "Person", "VerbForm", "Degree"),
    "ADJ": ("Mood", "Person"),
    "ADV": ("Mood", "Tense", "Person"),
}

Row = NDArray[np.float32]


class Witness:
    """Gives a row of scores for each form, over a model's tags or its bundles of features."""

    def __init__(self, model: EntryModel, labels: Labels) -> None:
        self._model, self._tags = model, labels.upos
        self._bundles = [{"Degree": "Pos"} | parse_pairs(feats) for feats in labels.feats]
        self._bundle_numbers = {feats: number for number, feats in enumerate(labels.feats)}
        self._tag_row, self._feats_row = (lru_cache(CACHE_SIZE)(row) for row in (self._weigh_tags, self._weigh_feats))
        self._of_tag_clue, self._of_feats_clue = (lru_cache(2**13)(row) for row in (self._tag_costs, self._feats_costs))
        self._clashes, self._differs = cache(self._clash_with), cache(self._differ_from)
        self._impossible = cache(self._rule_out)

    def __call__(self, texts: list[list[str]]) -> "Testimony":
        words: list[tuple[str, Lengths]] = []
        for forms in texts:
            marking = self._model.marking(forms)
            words += zip(forms, map(read_lengths, forms, repeat(marking)) if marking else repeat(UNKNOWN), strict=False)
        return Testimony(self, words)

    def tags(self, words: list[tuple[str, Lengths]]) -> Row:
        return np.array(list(map(self._tag_row, words)))

    def feats(self, words: list[tuple[str, Lengths]], tags: list[int]) -> Row:
        return np.array(list(map(self._feats_row, words, tags)))

    def _weigh_tags(self, word: tuple[str, Lengths]) -> Row:
        form, lengths = word
        return self._of_tag_clue(self._model.tag_clue(self._model.spelling.fold(form), form[0].isupper(), lengths))

    def _weigh_feats(self, word: tuple[str, Lengths], tag: int) -> Row:
        (form, lengths), upos, model = word, self._tags[tag], self._model
        return self._of_feats_clue(model.feats_clue(model.spelling.fold(form), upos, form[0].isupper(), lengths), upos)

    def _tag_costs(self, clue: str) -> Row:
        kinds, seen, is_capitalised = json.loads(clue)
        row = np.zeros(len(self._tags), np.float32)
        for number, upos in enumerate(self._tags) if kinds else ():
            own = [cost for kind, cost in kinds if is_own(kind, upos)]
            related = [cost for kind, cost in kinds if kind.replace(PARTICIPLE, "v") in OTHER_CLASSES.get(upos, ())]
            if own:
                row[number] = -min(own)
            elif upos in seen:
                row[number] = -min(related, default=0.0)
            elif upos in OWN_CLASSES and not (upos == "PROPN" and is_capitalised):
                row[number] = -min(related) - RELATED_CLASS_COST if related else -OTHER_CLASS_COST
        return row

    def _feats_costs(self, clue: str, upos: str) -> Row:
        """The treebanks overrule a paradigm, but not a noun's gender."""
        readings, seen = json.loads(clue)
        attested = [self._bundle_numbers[feats] for feats in seen if feats in self._bundle_numbers]
        rows = []
        for cells, genders, lag in readings:
            costs = self._clashes(cells) * np.float32(CLASH_COST)
            if attested:
                costs[attested] = 0
            if genders:
                costs += self._differs("Gender", frozenset(genders), is_required=True) * np.float32(GENDER_COST)
            rows.append(costs + np.float32(lag) if lag else costs)
        return self._impossible(upos) - reduce(np.minimum, rows)

    def _clash_with(self, cells: str) -> NDArray[np.bool_]:
        """Which bundles none of the cells allows."""
        clashes = np.ones(len(self._bundles), bool)
        for cell in parse_cells(cells):
            clashes &= reduce(np.logical_or, starmap(self._differs, cell.items()), np.zeros_like(clashes))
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
