"""Choose each word's tags and features from the network's scores and the evidence."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.agreement import Agreement
from ang_bocere.model.calibration import softmax
from ang_bocere.model.constraints import Constraints
from ang_bocere.model.labels import Labels
from ang_bocere.model.parse import FREE, Parse, TagEvidence
from ang_bocere.model.rivals import rival_numbers, rival_tags, stronger
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, NAMES, UPOS, XPOS
from ang_bocere.ud.sentence import BLANK
from ang_bocere.ud.validity import telling_features

Indices = NDArray[np.int64]
Logits = NDArray[np.float32]
# For each tag, the words whose features were not given, and their logits over the tag's bundles.
Inflections = dict[int, tuple[Indices, Logits]]


class Tagger:
    def __init__(self, labels: Labels, allowed: Constraints) -> None:
        self._labels, self._allowed = labels, allowed
        self._agree = Agreement(labels)
        self._free_tags = [layer for layer in labels.layers if layer not in (UPOS, XPOS, FEATS, HEAD, DEPREL)]
        self._is_entity = np.array([label != BLANK for label in labels.entity], bool)
        self._is_plural = np.array(["Number=Plur" in bundle for bundle in labels.feats])
        self._telling = np.unique(list(map(telling_features, labels.feats)), return_inverse=True)[1]

    def __call__(
        self,
        scores: Mapping[str, Logits],
        is_word: NDArray[np.bool_],
        places: Indices,
        is_mark: NDArray[np.bool_],
        parse: Parse,
        evidence: Sequence[TagEvidence],
    ) -> Inflections:
        """Tag the words of a batch, which are at `places` in `parse`."""
        upos = scores[UPOS.name][is_word] + self._allowed.upos(is_mark, parse[DEPREL][places])
        own_chances = softmax(upos)
        for source in evidence:
            upos += source.upos(places, upos) * ~is_mark[:, None]
        parse.upos_probabilities[places] = probabilities = softmax(upos)
        is_free = parse[UPOS][places] == FREE
        tags = parse.settle(UPOS, places, upos.argmax(axis=1))
        parse.rivals[places] = rival_tags(probabilities, tags) * is_free[:, None]

        xpos = scores[XPOS.name][is_word] + self._allowed.xpos_by_upos[tags]
        fine_tags = parse.settle(XPOS, places, xpos.argmax(axis=1))
        table, chosen = (softmax(xpos), fine_tags) if BLANK in self._labels.upos else (probabilities, tags)
        parse.confidences[UPOS][places] = table[np.arange(len(places)), chosen]

        for layer in self._free_tags:
            logits = scores[layer.name][is_word]
            for source in evidence if layer is NAMES else ():
                logits += np.outer(source.entities(places, tags), self._is_entity)
            parse.settle(layer, places, logits.argmax(axis=1))
        return self._inflect(scores[FEATS.name], is_word, places, own_chances, parse, evidence)

    def reconsider(self, inflections: Inflections, places: Indices, parse: Parse) -> None:
        """Fit the features to the finished trees, and note the pronouns whose number stays in doubt."""
        self._agree(parse, places, partial(self._options, inflections, parse))
        for tag, (words, logits) in inflections.items():
            if self._labels.upos[tag] == "PRON":
                bundles = self._allowed.bundles_by_upos[tag]
                is_other = self._is_plural[bundles] != self._is_plural[parse[FEATS][words], None]
                rivals = rival_numbers(softmax(logits) * is_other, tag, bundles)
                parse.rivals[words] = stronger(parse.rivals[words], rivals)

    def _inflect(
        self,
        scores: Logits,
        is_word: NDArray[np.bool_],
        places: Indices,
        tag_chances: Logits,
        parse: Parse,
        evidence: Sequence[TagEvidence],
    ) -> Inflections:
        """Choose the features. A tag has few of all the bundles, so each tag's words are taken together."""
        tags, offsets = parse[UPOS][places], np.flatnonzero(is_word) * scores.shape[2]
        is_free = parse[FEATS][places] == FREE
        inflections = {}
        for tag in set(tags[is_free].tolist()):
            rows, bundles = np.flatnonzero(is_free & (tags == tag)), self._allowed.bundles_by_upos[tag]
            words, logits = inflections[tag] = places[rows], scores.take(offsets[rows, None] + bundles)
            for source in evidence if len(bundles) > 1 else ():
                logits += source.feats(words, tag, logits, tag_chances[rows])
            parse[FEATS][words] = bundles[logits.argmax(axis=1)]
        return inflections

    def _options(self, inflections: Inflections, parse: Parse, word: int) -> tuple[Indices, Logits]:
        """Features that were given stay. So do those that the tree's validity hangs on."""
        tag, chosen = parse[UPOS][word], parse[FEATS][word]
        if tag not in inflections or not len(rows := np.flatnonzero(inflections[tag][0] == word)):
            return np.array([chosen]), np.zeros(1, np.float32)
        bundles = self._allowed.bundles_by_upos[tag]
        is_alike = self._telling[bundles] == self._telling[chosen]
        return bundles[is_alike], inflections[tag][1][rows[0], is_alike]
