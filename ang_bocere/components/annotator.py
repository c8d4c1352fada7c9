"""Set one layer of the analyser's predictions, so that each can be disabled on its own."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD, MORPH, POS, SENT_START, TAG
from spacy.pipeline.dep_parser import parser_score
from spacy.pipeline.morphologizer import morphologizer_score
from spacy.pipeline.tagger import tagger_score
from spacy.tokens import Doc
from spacy.training import Example

from ang_bocere.components.analyser import COLUMNS, Analyser


class Layer(NamedTuple):
    attributes: list[int]
    scorer: Callable[..., dict[str, Any]]


LAYERS = {
    "xpos": Layer([TAG], tagger_score),
    "feats": Layer([POS, MORPH], morphologizer_score),
    "deprel": Layer([HEAD, DEP], parser_score),
}


class Annotator:
    """Fills blanks only, as spaCy's tagger does."""

    def __init__(self, analyser: Analyser, layer: str) -> None:
        self._analyser = analyser
        self._layer = layer
        self._attributes = LAYERS[layer].attributes
        self._columns = [COLUMNS.index(attribute) for attribute in self._attributes]

    @property
    def labels(self) -> tuple[str, ...]:
        model = getattr(self._analyser, "model", None)
        return tuple(getattr(model.labels, self._layer)) if model else ()

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        labels = self._analyser.predictions(doc)["labels"]
        given = doc.to_array(self._attributes).reshape(len(doc), -1)
        # A head of 0 is the root, so only the relation says whether a head is given.
        is_given = given[:, 1:] != 0 if HEAD in self._attributes else given != 0
        doc.from_array(self._attributes, np.where(is_given, given, labels[:, self._columns]))
        if HEAD in self._attributes:
            # spaCy derives the starts from the heads, and can miss one when many arcs cross.
            doc.from_array([SENT_START], labels[:, COLUMNS.index(SENT_START)])
        return doc

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return LAYERS[self._layer].scorer(examples, **kwargs)
