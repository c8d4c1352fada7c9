"""Set some layers of the analyser's predictions, so that each component can be disabled on its own."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.pipeline.dep_parser import parser_score
from spacy.pipeline.morphologizer import morphologizer_score
from spacy.pipeline.tagger import tagger_score
from spacy.scorer import get_ner_prf
from spacy.tokens import Doc
from spacy.training import Example

from ang_bocere.components.analyser import Analyser
from ang_bocere.ud.layers import HEAD, LAYERS, LEARNT, NAMES

_SCORERS: dict[str, Callable[..., dict[str, Any]]] = {
    "tagger": tagger_score,
    "morphologizer": morphologizer_score,
    "parser": parser_score,
    "ner": get_ner_prf,
}
# spaCy's values of `ENT_IOB`.
INSIDE, OUTSIDE, BEGINS = 1, 2, 3


class Annotator:
    """Sets a layer and the others of its component. It fills blanks only, as spaCy's tagger does."""

    def __init__(self, analyser: Analyser, layer: str) -> None:
        self._analyser = analyser
        self._layer = LAYERS[layer]
        self._layers = [other for other in LEARNT if other.component == self._layer.component]

    @property
    def labels(self) -> tuple[str, ...]:
        model = getattr(self._analyser, "model", None)
        return tuple(model.labels.of(self._layer)) if model else ()

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        predicted = self._analyser.predictions(doc)
        attributes = [layer.attribute for layer in self._layers]
        given = doc.to_array(attributes).reshape(len(doc), -1)
        values = np.array([predicted.values[layer] for layer in self._layers]).T
        doc.from_array(attributes, np.where(given != 0, given, values))
        if HEAD in self._layers:
            # spaCy derives the starts from the heads, and can miss one when many arcs cross.
            doc.from_array(["SENT_START"], predicted.starts)
        return doc

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return _SCORERS[self._layer.component](examples, **kwargs)


class NameAnnotator(Annotator):
    """Sets `Doc.ents`. A name that overlaps one that is there already is dropped."""

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({label[2:] for label in super().labels} - {""}))

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        columns = doc.to_array(["ENT_IOB", "ENT_TYPE"])
        is_taken = columns[:, 0] % 2 == 1
        columns[~is_taken] = OUTSIDE, 0
        for start, end, kind in self._names(doc):
            if not is_taken[start:end].any():
                columns[start:end] = INSIDE, doc.vocab.strings.add(kind)
                columns[start, 0] = BEGINS
        return doc.from_array(["ENT_IOB", "ENT_TYPE"], columns)

    def _names(self, doc: Doc) -> list[tuple[int, int, str]]:
        """A name runs on over a line break or an editor's mark, but not into the next sentence."""
        predicted, inventory = self._analyser.predictions(doc), self._analyser.model.labels.entity
        numbers = predicted.values[NAMES]
        names: list[tuple[int, int, str]] = []
        for index in np.flatnonzero(numbers).tolist():
            part, _, kind = inventory[numbers[index]].partition("-")
            start, end, last_kind = names[-1] if names else (0, 0, "")
            is_cut_off = predicted.is_word[end:index].any() or (predicted.starts[end : index + 1] == 1).any()
            if part == "I" and kind == last_kind and not is_cut_off:
                names[-1] = start, index + 1, kind
            else:
                names.append((index, index + 1, kind))
        return names
