"""Between a model's label numbers and the values that a `Doc` holds."""

import numpy as np
from numpy.typing import NDArray
from spacy.vocab import Vocab

from ang_bocere.model.labels import Labels
from ang_bocere.model.parse import ANY_BUT_ROOT, FREE, Parse
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, NAMES, UPOS, XPOS, Layer
from ang_bocere.ud.sentence import BLANK
from ang_bocere.ud.universal import ROOT

SPACY_ROOT = "ROOT"
# The labels of white space, and of an editor's mark.
_OF_OTHER_TOKENS = {UPOS: ["SPACE", "X"], XPOS: ["_SP", "reference"], DEPREL: ["dep", "dep"]}

Values = NDArray[np.uint64]


def symbol(vocab: Vocab, layer: Layer, label: str) -> int:
    """A label as a `Doc` holds it. Blank FEATS are a value, and any other blank is none."""
    if layer is FEATS:
        return vocab.morphology.add(label)
    return 0 if label == BLANK else vocab.strings.add(SPACY_ROOT if layer is DEPREL and label == ROOT else label)


class Symbols:
    def __init__(self, labels: Labels, vocab: Vocab) -> None:
        def symbols(layer: Layer, names: list[str]) -> Values:
            return np.array([symbol(vocab, layer, name) for name in names], np.uint64)

        self._labels = labels
        layers = [layer for layer in labels.layers if layer not in (HEAD, NAMES)]
        self._of_words = {layer: symbols(layer, labels.of(layer)) for layer in layers}
        self._of_others = {layer: symbols(layer, _OF_OTHER_TOKENS.get(layer, [BLANK] * 2)) for layer in layers}
        self._roots = np.array([vocab.strings.add(SPACY_ROOT), vocab.strings.add(ROOT)], np.uint64)

    def read(self, tokens: dict[str, Values], words: NDArray[np.int64]) -> Parse:
        """What the `words` among the tokens already have. The columns are under spaCy's names."""
        parse = Parse.blank(len(words), self._labels)
        for layer in (UPOS, FEATS, DEPREL):
            if (given := tokens[layer.attribute][words]).any():
                numbers = {value: number for number, value in enumerate(self._of_words[layer].tolist()) if value}
                parse[layer][:] = [numbers.get(value, FREE) for value in given.tolist()]
        # A token is its own head until it is given one, so only its relation can say that it is the root.
        offsets, relations = tokens[HEAD.attribute][words].astype(np.int64), tokens[DEPREL.attribute][words]
        if offsets.any() or relations.any():
            has_head = (offsets != 0) | np.isin(relations, self._roots)
            headless = np.where(relations != 0, ANY_BUT_ROOT, FREE)
            parse[HEAD][:] = np.where(has_head, np.searchsorted(words, words + offsets), headless)
        return parse

    def write(
        self, parse: Parse, words: NDArray[np.int64], heads: NDArray[np.int64], is_mark: NDArray[np.bool_]
    ) -> dict[Layer, Values]:
        """Values for all tokens. `heads` are those of the tokens that are no words."""
        values = {layer: others[is_mark.astype(int)] for layer, others in self._of_others.items()}
        for layer, column in values.items():
            column[words] = self._of_words[layer][parse[layer]]
        heads[words] = words[parse[HEAD]]
        values[HEAD] = (heads - np.arange(len(heads))).astype(np.uint64)
        values[DEPREL][values[HEAD] == 0] = self._roots[0]
        if NAMES in parse.answers:
            values[NAMES] = np.zeros(len(heads), np.uint64)
            values[NAMES][words] = parse[NAMES]
        return values
