"""Set lemmas, with their sources, glosses and confidences."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from spacy.attrs import LEMMA, MORPH, ORTH, POS
from spacy.pipeline.lemmatizer import lemmatizer_score
from spacy.tokens import Doc
from spacy.training import Example

from ang_bocere.components import records
from ang_bocere.components.analyser import Analyser
from ang_bocere.components.stored import Stored
from ang_bocere.model.lemmatizer import Lemma, LemmaModel
from ang_bocere.ud.layers import FEATS, UPOS
from ang_bocere.ud.sentence import BLANK


class Lemmatizer(Stored[LemmaModel]):
    """Reads the tags on the `Doc`, or the analyser's where it has none. It keeps lemmas that are set."""

    FILES = LemmaModel.FILES

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser

    def build(self, files: Mapping[str, bytes]) -> LemmaModel:
        return LemmaModel.from_files(files)

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        predicted = self._analyser.predictions(doc)
        columns = doc.to_array([ORTH, POS, MORPH, LEMMA])
        tags = np.array([predicted.values[UPOS], predicted.values[FEATS]]).T
        columns[:, 1:3] = np.where(columns[:, 1:3], columns[:, 1:3], tags)

        strings, model = doc.vocab.strings, self.model
        distinct: dict[tuple[int, ...], int] = {}
        types = np.array([distinct.setdefault(row, len(distinct)) for row in zip(*columns.T.tolist(), strict=True)])
        lemmas = [
            self._describe(strings[given], strings[pos] or BLANK, strings[morph])
            if given
            else model.lemmatise(strings[orth], strings[pos] or BLANK, strings[morph])
            for orth, pos, morph, given in distinct
        ]
        doc.from_array([LEMMA], np.array([strings.add(lemma.lemma) for lemma in lemmas], np.uint64)[types])
        of_types = [records.LemmaRecord(*lemma[1:]) for lemma in lemmas]
        records.store(doc, LEMMA, map(of_types.__getitem__, types.tolist()))
        return doc

    def _describe(self, lemma: str, upos: str, feats: str) -> Lemma:
        """A translation's `to` or `land` is no Old English word, and gets no gloss."""
        is_foreign = (upos, feats) == ("X", "Foreign=Yes")
        return Lemma(lemma, "form", "", 1.0) if is_foreign else self.model.describe(lemma, upos)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return lemmatizer_score(examples, **kwargs)
