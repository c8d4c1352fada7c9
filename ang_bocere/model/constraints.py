"""Which labels go together, as tables of penalties that are added to the network's scores."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.labels import Labels
from ang_bocere.ud.sentence import parse_pairs
from ang_bocere.ud.universal import PUNCT, ROOT, UD_TAGS, universal_relation
from ang_bocere.ud.validity import LEFT_TO_RIGHT, allows_tag

RULED_OUT = -1e3

Indices = NDArray[np.int64]
Penalties = NDArray[np.float32]


class Constraints:
    def __init__(self, labels: Labels) -> None:
        upos, deprel, valid = labels.upos, labels.deprel, labels.valid_trees
        self.is_punct = np.array([tag == PUNCT for tag in upos])
        self.xpos_by_upos = np.array([_only(labels.xpos, set(labels.xpos_of[tag]).__contains__) for tag in upos])
        self.bundles_by_upos = [np.array(labels.bundles_of(tag)) for tag in upos]
        self._upos_by_is_mark = np.array([_only(upos, PUNCT.__ne__), _only(upos, {PUNCT, "SYM"}.__contains__)])

        # A word without a given relation takes the last row.
        fits = np.array([[not valid or allows_tag(label, tag) for tag in upos] for label in deprel])
        self._upos_by_deprel = _penalties(np.vstack([fits, np.ones(len(upos), bool)]))

        # In a fixed expression, the first word's `ExtPos` stands for its tag.
        tags = [*upos, *sorted(UD_TAGS - set(upos))]
        external = (parse_pairs(bundle).get("ExtPos") for bundle in labels.feats)
        self._external_tags = np.array([tags.index(tag) if valid and tag in tags else -1 for tag in external])

        def may_have(tag: str, label: str) -> bool:
            if tag == PUNCT or label in (ROOT, "punct"):
                return (tag, label) == (PUNCT, "punct")
            # `goeswith` asks for more than a model can give, such as a word without a lemma.
            return not valid or (allows_tag(label, tag) and label != "goeswith")

        self._deprel_by_tag = _penalties(np.array([[may_have(tag, label) for label in deprel] for tag in tags]))
        self._deprel_of_words = _only(deprel, lambda label: label not in labels.numeral_relations)
        self._deprel_leftward = _only(deprel, lambda label: not valid or universal_relation(label) not in LEFT_TO_RIGHT)
        self._deprel_of_root = _only(deprel, ROOT.__eq__)

    def upos(self, is_mark: NDArray[np.bool_], given_relations: Indices) -> Penalties:
        # Half a penalty, since a mark is punctuation whatever relation it was given.
        return self._upos_by_is_mark[is_mark.astype(int)] + self._upos_by_deprel[given_relations] / 2

    def deprel(self, upos: Indices, feats: Indices, is_number: NDArray[np.bool_], distances: Indices) -> Penalties:
        """`distances` are from the words to their heads."""
        external = self._external_tags[feats]
        penalties = self._deprel_by_tag[np.where(external < 0, upos, external)]
        penalties += ~is_number[:, None] * self._deprel_of_words + (distances > 0)[:, None] * self._deprel_leftward
        penalties[distances == 0] = self._deprel_of_root
        return penalties


def _only(inventory: list[str], is_allowed: Callable[[str], bool]) -> Penalties:
    return _penalties(np.array([is_allowed(label) for label in inventory]))


def _penalties(is_allowed: NDArray[np.bool_]) -> Penalties:
    return np.where(is_allowed, 0, RULED_OUT).astype(np.float32)
