"""What the dictionary says of a word's tag and features. It is added to the network's scores."""

import json
from collections import Counter
from functools import cache, lru_cache, reduce
from itertools import chain, starmap

import numpy as np
from numpy.typing import NDArray

from ang_bocere.dictionary.cells import parse_cells
from ang_bocere.dictionary.entry import OTHER_CLASSES, OWN_CLASSES
from ang_bocere.model.entries.capitals import find_names
from ang_bocere.model.entries.clues import is_own
from ang_bocere.model.entries.lengths import UNKNOWN, Lengths
from ang_bocere.model.entries.model import CACHE_SIZE, EntryModel
from ang_bocere.model.entries.options import PARTICIPLE
from ang_bocere.model.labels import Labels
from ang_bocere.ud.sentence import parse_pairs

# What a tag costs if the form has no entry of its own class but one of a related class, and if it has neither.
RELATED_CLASS_COST, OTHER_CLASS_COST = 1.0, 2.5
# What it costs to contradict the paradigm, and a noun's gender.
CLASH_COST, GENDER_COST = 2.5, 8.0
RULED_OUT = 100.0
# What it costs a noun to have one of its entry's rarer genders.
RARER_GENDER_COST = 1.5
# What PROPN gains from an editor's capital, and what being an entity gains from PROPN.
CAPITAL_GAIN, ENTITY_GAIN = 3.0, 7.0
# What PROPN loses on a word in lower case, in a text that has capitals.
LOWER_CASE_COST = 1.0
# A tag that leads by more than this is left as it is, unless the word has length marks.
SURE_LEAD = OTHER_CLASS_COST + 1
# Below this chance of its tag, a word's features are weighed again for that tag.
SURE_CHANCE = 0.7
# What a bundle counts for with a tag that the treebanks never give it.
UNSEEN_COUNT = 0.5
# Features that no word with this tag can have.
IMPOSSIBLE = {
    "NOUN": ("Mood", "Tense", "Person", "VerbForm", "Degree"),
    "PROPN": ("Mood", "Tense", "Person", "VerbForm", "Degree"),
    "ADJ": ("Mood", "Person"),
    "ADV": ("Mood", "Tense", "Person"),
}

Row = NDArray[np.float32]
Indices = NDArray[np.int64]


class Witness:
    """Gives a row of scores for each form, over a model's tags or its bundles of features."""

    def __init__(self, model: EntryModel, labels: Labels) -> None:
        self._model, self._tags = model, labels.upos
        self._bundles = [{"Degree": "Pos"} | parse_pairs(feats) for feats in labels.feats]
        self._bundle_numbers = {feats: number for number, feats in enumerate(labels.feats)}
        self._tag_row, self._feats_row = (lru_cache(CACHE_SIZE)(row) for row in (self._weigh_tags, self._weigh_feats))
        self._of_tag_clue, self._of_feats_clue = (lru_cache(2**13)(row) for row in (self._tag_costs, self._feats_costs))
        self._clashes, self._differs = cache(self._clash_with), cache(self._differ_from)
        self._impossible = np.array(list(map(self._rule_out, self._tags)))
        self._bundles_of_tags = self._count_bundles()
        self._titles = frozenset(model.learnt.titles)
        self._is_name = np.array(self._tags) == "PROPN"
        self._is_noun = np.array(self._tags) == "NOUN"

    def __call__(self, texts: list[list[str]]) -> "Testimony":
        lengths: list[Lengths] = []
        capitals: list[float] = []
        for forms in texts:
            names = find_names(forms, self._model.spelling, self._model.seen, self._titles)
            lower = -LOWER_CASE_COST * any(form != form.lower() for form in forms)
            capitals += [CAPITAL_GAIN if form in names else lower * form.islower() for form in forms]
            lengths += self._model.lengths(forms)
        return Testimony(self, list(chain.from_iterable(texts)), lengths, capitals)

    def tags(self, words: "Testimony", places: Indices, logits: Row) -> Row:
        costs = np.outer(words.name_gains[places], self._is_name)
        asked = np.flatnonzero(_has_rival(logits + costs, SURE_LEAD) | words.is_marked[places])
        if len(asked):
            costs[asked] += np.array(list(map(self._tag_row, *words.at(places[asked]))))
        return costs

    def feats(self, words: "Testimony", places: Indices, tags: Indices, logits: Row, chances: Row) -> Row:
        """Only a noun's gender can overturn features that lead by more than a clash costs."""
        costs: Row = self._impossible[tags]
        unsure = np.flatnonzero(chances[np.arange(len(tags)), tags] < SURE_CHANCE)
        costs[unsure] += self._given_tags(tags[unsure], chances[unsure])
        asked = np.flatnonzero(_has_rival(logits + costs, CLASH_COST) | self._is_noun[tags])
        if len(asked):
            costs[asked] -= np.array(list(map(self._feats_row, *words.at(places[asked]), tags[asked].tolist())))
        return costs

    def _given_tags(self, tags: Indices, chances: Row) -> Row:
        """The network scores features over all the tags that a word may have. This conditions them on one.

        By Bayes' rule a bundle gains log P(tag | bundle), where the treebanks give P(bundle | tag).
        """
        return np.log(self._bundles_of_tags[tags] / (chances @ self._bundles_of_tags))

    def entities(self, words: "Testimony", places: Indices, tags: Indices) -> Row:
        gains = np.zeros(len(places), np.float32)
        asked = np.flatnonzero(self._is_name[tags])
        gains[asked] = [ENTITY_GAIN * (not self._is_common_word(form)) for form in words.at(places[asked])[0]]
        return gains

    def _is_common_word(self, form: str) -> bool:
        """Whether the treebanks give a proper noun the entry of a common word, as they do God."""
        model = self._model
        labels = {row[0] for row in model.seen.get(model.spelling.fold(form), ()) if row[1] == "PROPN"}
        return any(entry.word_class != "name" for entry in map(model.dictionary.get, labels) if entry)

    def _count_bundles(self) -> Row:
        """`(tags, bundles)`: how likely each bundle is, given the tag."""
        counts = np.full((len(self._tags), len(self._bundles)), UNSEEN_COUNT, np.float32)
        tags = {tag: number for number, tag in enumerate(self._tags)}
        seen: Counter[tuple[str, str]] = Counter()
        for _, upos, feats, count in chain.from_iterable(self._model.seen.values()):
            seen[upos, feats] += count
        for (upos, feats), count in seen.items():
            if upos in tags and feats in self._bundle_numbers:
                counts[tags[upos], self._bundle_numbers[feats]] += count
        shares: Row = counts / counts.sum(axis=1, keepdims=True)
        return shares

    def _weigh_tags(self, form: str, lengths: Lengths) -> Row:
        return self._of_tag_clue(self._model.tag_clue(self._model.spelling.fold(form), form[0].isupper(), lengths))

    def _weigh_feats(self, form: str, lengths: Lengths, tag: int) -> Row:
        upos, model = self._tags[tag], self._model
        return self._of_feats_clue(model.feats_clue(model.spelling.fold(form), upos, form[0].isupper(), lengths))

    def _tag_costs(self, clue: str) -> Row:
        kinds, seen, is_capitalised = json.loads(clue)
        row = np.zeros(len(self._tags), np.float32)
        for number, upos in enumerate(self._tags) if kinds else ():
            own = [cost for kind, cost in kinds if kind == upos or is_own(kind, upos)]
            related = [cost for kind, cost in kinds if kind.replace(PARTICIPLE, "v") in OTHER_CLASSES.get(upos, ())]
            if own:
                row[number] = -min(own)
            elif upos in seen:
                row[number] = -min(related, default=0.0)
            elif upos in OWN_CLASSES and not (upos == "PROPN" and is_capitalised):
                row[number] = -min(related) - RELATED_CLASS_COST if related else -OTHER_CLASS_COST
        return row

    def _feats_costs(self, clue: str) -> Row:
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
            if len(genders) > 1:
                costs += self._differs("Gender", frozenset(genders[:1])) * np.float32(RARER_GENDER_COST)
            rows.append(costs + np.float32(lag) if lag else costs)
        return reduce(np.minimum, rows)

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


class Testimony:
    """The `TagEvidence` for a run of words."""

    def __init__(self, witness: Witness, forms: list[str], lengths: list[Lengths], capitals: list[float]) -> None:
        self.name_gains = np.array(capitals, np.float32)
        self._witness, self._forms, self._lengths = witness, forms, lengths
        self.is_marked = np.fromiter(map(UNKNOWN.__ne__, lengths), bool, len(lengths))

    def upos(self, places: Indices, logits: Row) -> Row:
        return self._witness.tags(self, places, logits)

    def feats(self, places: Indices, upos: Indices, logits: Row, tag_chances: Row) -> Row:
        return self._witness.feats(self, places, upos, logits, tag_chances)

    def entities(self, places: Indices, upos: Indices) -> Row:
        return self._witness.entities(self, places, upos)

    def at(self, places: Indices) -> tuple[list[str], list[Lengths]]:
        numbers = places.tolist()
        return [self._forms[number] for number in numbers], [self._lengths[number] for number in numbers]


def _has_rival(logits: Row, lead: float) -> NDArray[np.bool_]:
    return np.count_nonzero(logits > logits.max(axis=1, keepdims=True) - np.float32(lead), axis=1) > 1
