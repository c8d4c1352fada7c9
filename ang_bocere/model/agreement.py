"""Make features agree with the tree. The network chooses each word's alone, so it may give a subject the accusative."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.labels import Labels
from ang_bocere.model.parse import Parse
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD

# What a clash costs, against the network's logits. A clash stays if every way out of it costs more.
CLASH_COST = 1.5
# Each value that a head may clash with has a bit. One of them stands for any head.
MAX_VALUES = 63

Indices = NDArray[np.int64]
# The bundles that the word at a position may have, and their logits.
Options = Callable[[int], tuple[Indices, NDArray[np.float32]]]


class Agreement:
    def __init__(self, labels: Labels) -> None:
        bits = {value: 1 << place for place, value in enumerate(sorted({head for _, _, head in labels.clashes}))}
        bundles = [{"", *bundle.split("|")} for bundle in labels.feats]
        features = {own for _, own, _ in labels.clashes}
        having = {own: np.array([own in bundle for bundle in bundles]) for own in features}
        self._values = np.array([sum(bits.get(value, 0) for value in bundle) for bundle in bundles], np.uint64)
        # `(relations, bundles)`: the values of a head that a dependent clashes with.
        self._forbidden = np.zeros((len(labels.deprel), len(bundles)), np.uint64)
        for relation, own, head in labels.clashes:
            self._forbidden[labels.deprel.index(relation), having[own]] |= np.uint64(bits[head])
        self._any_head = np.uint64(bits.get("", 0))
        self._agrees = np.count_nonzero(self._forbidden & ~self._any_head, axis=1) > 0

    def __call__(self, parse: Parse, places: Indices, options: Options) -> None:
        """Choose again for each phrase with a clash: a word, and those of its dependents that agree with it."""
        heads, relations = parse[HEAD][places], parse[DEPREL][places]
        clashes = self._forbidden[relations, parse[FEATS][places]] & self._values[parse[FEATS][heads]]
        centres = np.where(clashes & self._any_head, places, heads)[clashes > 0]
        agreeing = self._agrees[relations]
        for centre in sorted(set(centres.tolist())):
            self._choose(parse, centre, places[agreeing & (heads == centre)].tolist(), options)

    def _choose(self, parse: Parse, centre: int, dependents: list[int], options: Options) -> None:
        feats, relations = parse[FEATS], parse[DEPREL]
        bundles, logits = options(centre)
        totals = logits - self._costs(relations[centre], bundles, feats[parse[HEAD][[centre]]])[:, 0]
        answers = []
        for word in dependents:
            own, own_logits = options(word)
            table = own_logits[:, None] - self._costs(relations[word], own, bundles)
            totals += table.max(axis=0)
            answers.append(own[table.argmax(axis=0)])
        best = totals.argmax()
        feats[[centre, *dependents]] = [choices[best] for choices in (bundles, *answers)]

    def _costs(self, relation: int, own: Indices, of_head: Indices) -> NDArray[np.float32]:
        """`(own, of_head)`, for two lists of bundles."""
        clashes = self._forbidden[relation, own, None] & self._values[of_head]
        return (clashes > 0) * np.float32(CLASH_COST)
