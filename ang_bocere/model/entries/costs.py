"""What a form's clues cost each of a model's tags and bundles of features."""

import json
from functools import cache, lru_cache, reduce
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from ang_bocere.dictionary.cells import parse_cells
from ang_bocere.dictionary.entry import OTHER_CLASSES, OWN_CLASSES
from ang_bocere.model.entries.clues import is_own
from ang_bocere.model.entries.options import PARTICIPLE
from ang_bocere.ud.sentence import parse_pairs

# What a tag costs if the form has no entry of its own class but one of a related class, and if it has neither.
RELATED_CLASS_COST, OTHER_CLASS_COST = 1.0, 2.5
# What it costs to contradict the paradigm, and a noun's gender.
CLASH_COST, GENDER_COST = 2.5, 8.0
# What it costs a noun to have one of its entry's rarer genders.
RARER_GENDER_COST = 1.5
IMPOSSIBLE_COST = 100.0
# Features that no word with this tag can have.
IMPOSSIBLE = {
    "NOUN": ("Mood", "Tense", "Person", "VerbForm", "Degree"),
    "PROPN": ("Mood", "Tense", "Person", "VerbForm", "Degree"),
    "ADJ": ("Mood", "Person"),
    "ADV": ("Mood", "Tense", "Person"),
}
CACHED_CLUES = 2**13

Row = NDArray[np.float32]


def tag_costs(tags: list[str], clue: str) -> Row:
    kinds, seen, is_capitalised = json.loads(clue)
    row = np.zeros(len(tags), np.float32)
    for number, upos in enumerate(tags) if kinds else ():
        own = [cost for kind, cost in kinds if kind == upos or is_own(kind, upos)]
        related = [cost for kind, cost in kinds if kind.replace(PARTICIPLE, "v") in OTHER_CLASSES.get(upos, ())]
        if own:
            row[number] = min(own)
        elif upos in seen:
            row[number] = min(related, default=0.0)
        elif upos in OWN_CLASSES and not (upos == "PROPN" and is_capitalised):
            row[number] = min(related) + RELATED_CLASS_COST if related else OTHER_CLASS_COST
    return row


class BundleCosts:
    """Rows of costs over the `bundles` that one tag may have."""

    def __init__(self, upos: str, bundles: list[str]) -> None:
        self._numbers = {feats: number for number, feats in enumerate(bundles)}
        self._bundles = [{"Degree": "Pos"} | parse_pairs(feats) for feats in bundles]
        names = IMPOSSIBLE.get(upos, ())
        has_any = [any(bundle.get(name, "Pos") != "Pos" for name in names) for bundle in self._bundles]
        self.impossible = np.array(has_any) * np.float32(IMPOSSIBLE_COST)
        self.of_clue = lru_cache(CACHED_CLUES)(self._of_clue)
        self._of_cells, self._of_genders = cache(self._clash), cache(self._misgender)
        self._differs = cache(self._differ)

    def _of_clue(self, clue: str) -> Row:
        """The treebanks overrule a paradigm, but not a noun's gender."""
        readings, seen = json.loads(clue)
        attested = [self._numbers[feats] for feats in seen if feats in self._numbers]
        rows = []
        for cells, genders, lag in readings:
            costs = self._of_cells(cells)
            if attested:
                costs = costs.copy()
                costs[attested] = 0
            if genders:
                costs = costs + self._of_genders(*genders)
            rows.append(costs + np.float32(lag) if lag else costs)
        return reduce(np.minimum, rows)

    def _clash(self, cells: str) -> Row:
        """The cost of the bundles that none of the cells allows."""
        clashes = np.ones(len(self._bundles), bool)
        for cell in parse_cells(cells):
            clashes &= reduce(np.logical_or, starmap(self._differs, cell.items()), np.zeros_like(clashes))
        return clashes * np.float32(CLASH_COST)

    def _misgender(self, *genders: str) -> Row:
        other = self._differs("Gender", frozenset(genders), is_required=True) * np.float32(GENDER_COST)
        rarer = self._differs("Gender", frozenset(genders[:1])) * np.float32(RARER_GENDER_COST)
        return other + rarer if len(genders) > 1 else other

    def _differ(self, name: str, values: frozenset[str], *, is_required: bool = False) -> NDArray[np.bool_]:
        return np.array(
            [values.isdisjoint(bundle[name].split(",")) if name in bundle else is_required for bundle in self._bundles]
        )
