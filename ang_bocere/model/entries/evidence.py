"""What the dictionary says of a word's tag and features. It is added to the network's scores."""

from collections import Counter
from functools import lru_cache, partial
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from ang_bocere.dictionary.entry import ID
from ang_bocere.model.entries.capitals import find_names
from ang_bocere.model.entries.costs import CACHED_CLUES, CLASH_COST, OTHER_CLASS_COST, BundleCosts, Row, tag_costs
from ang_bocere.model.entries.lengths import UNKNOWN, Lengths
from ang_bocere.model.entries.model import CACHE_SIZE, EntryModel
from ang_bocere.model.entries.names import is_reverential
from ang_bocere.model.labels import Labels

# What PROPN gains from an editor's capital, and what being an entity gains from PROPN.
CAPITAL_GAIN, ENTITY_GAIN = 7.0, 7.0
# What PROPN loses on a word in lower case, in a text that has capitals.
LOWER_CASE_COST = 2.0
# A tag that leads by more than this is left as it is, unless the word has length marks.
SURE_LEAD = OTHER_CLASS_COST + 1
# Below this chance of its tag, a word's features are weighed again for that tag.
SURE_CHANCE = 0.7
# What a bundle counts for with a tag that the treebanks never give it.
UNSEEN_COUNT = 0.5

Indices = NDArray[np.int64]


class Witness:
    """What a lemmatiser knows of a form, in terms of a network's labels. It remembers the forms that it has met."""

    def __init__(self, model: EntryModel, labels: Labels) -> None:
        self.model, self.tags = model, labels.upos
        self.is_name = np.array(self.tags) == "PROPN"
        self._titles = frozenset(model.learnt.titles)
        self.is_title = lru_cache(CACHE_SIZE)(self._is_title)
        bundles = list(map(labels.bundles_of, self.tags))
        self.bundle_costs = [
            BundleCosts(upos, [labels.feats[number] for number in numbers])
            for upos, numbers in zip(self.tags, bundles, strict=True)
        ]
        # For each tag, how likely its bundles are under every tag: `(tags, bundles)`.
        chances = _bundle_chances(model, labels)
        self.bundle_chances = [chances[:, numbers] for numbers in bundles]
        self._of_tag_clue = lru_cache(CACHED_CLUES)(partial(tag_costs, self.tags))
        self.tag_costs = lru_cache(CACHE_SIZE)(self._tag_costs)
        self.feats_costs = lru_cache(CACHE_SIZE)(self._feats_costs)
        self.is_common_word = lru_cache(CACHE_SIZE)(self._is_common_word)

    def _tag_costs(self, form: str, lengths: Lengths) -> Row:
        return self._of_tag_clue(self.model.tag_clue(self.model.spelling.fold(form), form[0].isupper(), lengths))

    def _feats_costs(self, form: str, lengths: Lengths, tag: int) -> Row:
        clue = self.model.feats_clue(self.model.spelling.fold(form), self.tags[tag], form[0].isupper(), lengths)
        return self.bundle_costs[tag].of_clue(clue)

    def _is_title(self, norm: str) -> bool:
        best = max(self.model.near(norm), key=lambda option: option.score, default=None)
        return norm in self._titles or bool(best and is_reverential(best.entry))

    def _is_common_word(self, form: str) -> bool:
        """Whether the treebanks give a proper noun the entry of a common word, as they do God."""
        labels = (row[0] for row in self.model.seen.get(self.model.spelling.fold(form), ()) if row[1] == "PROPN")
        return any(found["word_class"] != "name" for found in map(ID.fullmatch, labels) if found)


class Testimony:
    """The `TagEvidence` for the words of some texts, one after another."""

    def __init__(self, witness: Witness, texts: list[list[str]]) -> None:
        self._witness = witness
        self._forms = np.array(list(chain.from_iterable(texts)), object)
        self._lengths = np.concatenate(list(map(witness.model.lengths, texts)))
        self._name_gains = np.concatenate(list(map(self._weigh_capitals, texts)))

    def upos(self, places: Indices, logits: Row) -> Row:
        gains = np.outer(self._name_gains[places], self._witness.is_name)
        asked = np.flatnonzero(_has_rival(logits + gains, SURE_LEAD) | (self._lengths[places] != UNKNOWN))
        if len(asked):
            gains[asked] -= list(map(self._witness.tag_costs, *self._words(places[asked])))
        return gains

    def feats(self, places: Indices, upos: int, logits: Row, tag_chances: Row) -> Row:
        witness = self._witness
        gains = np.zeros_like(logits) - witness.bundle_costs[upos].impossible
        # The network scores features over all the tags that a word may have. By Bayes' rule, a bundle gains
        # log P(tag | bundle) once the tag is chosen.
        if len(unsure := np.flatnonzero(tag_chances[:, upos] < SURE_CHANCE)):
            chances = witness.bundle_chances[upos]
            gains[unsure] += np.log(chances[upos] / (tag_chances[unsure] @ chances))
        # Only a noun's gender can overturn features that lead by more than a clash costs.
        asked = np.flatnonzero(_has_rival(logits + gains, np.inf if witness.tags[upos] == "NOUN" else CLASH_COST))
        if len(asked):
            gains[asked] -= list(map(witness.feats_costs, *self._words(places[asked]), repeat(upos)))
        return gains

    def entities(self, places: Indices, upos: Indices) -> Row:
        gains = np.zeros(len(places), np.float32)
        asked = np.flatnonzero(self._witness.is_name[upos])
        gains[asked] = [ENTITY_GAIN * (not self._witness.is_common_word(form)) for form in self._forms[places[asked]]]
        return gains

    def _words(self, places: Indices) -> tuple[list[str], list[Lengths]]:
        return self._forms[places].tolist(), self._lengths[places].tolist()

    def _weigh_capitals(self, forms: list[str]) -> Row:
        """What each word of a text gains as PROPN."""
        model, letters = self._witness.model, "".join(forms)
        is_lower = np.fromiter(map(str.islower, forms), bool, len(forms))
        gains = is_lower * np.float32(-LOWER_CASE_COST * (letters != letters.lower()))
        if names := find_names(forms, model.spelling, model.seen, self._witness.is_title):
            gains[list(map(names.__contains__, forms))] = CAPITAL_GAIN
        return gains


def _bundle_chances(model: EntryModel, labels: Labels) -> Row:
    """`(tags, bundles)`: how likely the treebanks make each bundle, given the tag."""
    seen: Counter[tuple[str, str]] = Counter()
    for _, upos, feats, count in chain.from_iterable(model.seen.values()):
        seen[upos, feats] += count
    counts = np.array([[seen.get((upos, feats), 0) for feats in labels.feats] for upos in labels.upos]) + UNSEEN_COUNT
    chances: Row = (counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)
    return chances


def _has_rival(logits: Row, lead: float) -> NDArray[np.bool_]:
    best = np.arange(len(logits)), logits.argmax(axis=1)
    is_near = logits > logits[best][:, None] - np.float32(lead)
    is_near[best] = False
    return is_near.any(axis=1)
