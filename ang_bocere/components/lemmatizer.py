"""Set lemmas, with their entries, sources, glosses, confidences and alternatives."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import LEMMA, MORPH, ORTH, POS
from spacy.pipeline.lemmatizer import lemmatizer_score
from spacy.strings import StringStore
from spacy.tokens import Doc
from spacy.training import Example

from ang_bocere.components import records
from ang_bocere.components.analyser import Analyser
from ang_bocere.components.batches import annotate_in_batches
from ang_bocere.components.stored import Stored
from ang_bocere.model.entries.evidence import Testimony, Witness
from ang_bocere.model.entries.lengths import UNKNOWN
from ang_bocere.model.entries.model import DICTIONARY_FILE, EntryModel, Rival
from ang_bocere.model.lemmas import USERS_LIST, Lemma
from ang_bocere.model.lemmatizer import LemmaModel
from ang_bocere.model.rivals import DOUBT_STEPS, RIVAL_FEATS
from ang_bocere.ud.layers import FEATS, UPOS
from ang_bocere.ud.sentence import BLANK

MAX_KNOWN = 2**17

# A token's row has the hashes of its form, tags and given lemma, and then its rival and its lengths.
# These factors mix a row into one hash.
_MIXERS = np.random.default_rng(0).integers(2**64, size=8, dtype=np.uint64) | np.uint64(1)


class Lemmatizer(Stored[LemmaModel | EntryModel]):
    """Reads the tags on the `Doc`, or the analyser's where it has none. It keeps lemmas that are set.

    A model with a dictionary also gives the analyser its evidence, so that entries and tags are chosen together.
    """

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser

    def build(self, files: Mapping[str, bytes]) -> LemmaModel | EntryModel:
        vars(self).pop("_witness", None)
        self._known: dict[int, tuple[str, tuple[Any, ...]]] = {}
        if DICTIONARY_FILE not in files:
            return LemmaModel.from_files(files)
        self._analyser.evidence = self.testify
        return EntryModel.from_files(files)

    def from_disk(self, path: str | Path, **kwargs: Any) -> Self:
        self.FILES = (EntryModel if Path(path, DICTIONARY_FILE).exists() else LemmaModel).FILES
        return super().from_disk(path)

    def to_disk(self, path: str | Path, **kwargs: Any) -> None:
        # Another model's dictionary would be loaded in this one's place.
        Path(path, DICTIONARY_FILE).unlink(missing_ok=True)
        super().to_disk(path)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name not in ("_witness", "_known")}

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        def annotate(docs: list[Doc]) -> None:
            for doc in filter(len, docs):
                self._annotate(doc)

        return annotate_in_batches(stream, annotate, batch_size)

    def _annotate(self, doc: Doc) -> None:
        predicted = self._analyser.predictions(doc)
        columns = doc.to_array([ORTH, POS, MORPH, LEMMA])
        tags = np.array([predicted.values[UPOS], predicted.values[FEATS]]).T
        columns[:, 1:3] = np.where(columns[:, 1:3], columns[:, 1:3], tags)
        # Tags that were set after the analyser ran have no rival.
        has_tag, has_feats = (columns[:, 1:3] == tags).T
        rivals = predicted.rivals.T * (has_tag & (has_feats | (predicted.rivals[:, RIVAL_FEATS] == 0)))
        strings = doc.vocab.strings
        rows = np.vstack([columns.T, rivals, self._lengths(predicted.forms)], dtype=np.uint64, casting="unsafe").T
        keys = (rows @ _MIXERS).tolist()

        # A full cache is replaced and not emptied, as another thread may be reading it.
        if len(self._known) > MAX_KNOWN:
            self._known = {}
        known = self._known
        for index in [index for index, key in enumerate(keys) if key not in known]:
            if keys[index] not in known:
                lemma = self._lemmatise(strings, rows[index].tolist())
                known[keys[index]] = lemma.lemma, lemma[1:]
        found: Iterable[tuple[Any, ...]]
        lemmas, found = zip(*map(known.__getitem__, keys), strict=True)
        hashes = {lemma: strings.add(lemma) for lemma in set(lemmas)}
        doc.from_array([LEMMA], np.fromiter(map(hashes.__getitem__, lemmas), np.uint64))
        if columns[:, 3].any():
            pairs = zip(records.recall(doc, LEMMA), found, strict=True)
            found = [old if old and old[0] == USERS_LIST else new for old, new in pairs]
        records.store(doc, LEMMA, found)

    def testify(self, texts: list[list[str]]) -> Testimony:
        return Testimony(self._witness, texts)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return lemmatizer_score(examples, **kwargs)

    @cached_property
    def _witness(self) -> Witness:
        assert isinstance(self.model, EntryModel)
        return Witness(self.model, self._analyser.model.labels)

    def _lengths(self, forms: list[str]) -> NDArray[np.int64]:
        return self.model.lengths(forms) if isinstance(self.model, EntryModel) else np.full(len(forms), UNKNOWN)

    def _lemmatise(self, strings: StringStore, row: list[int]) -> Lemma:
        orth, pos, morph, given, rival_tag, rival_feats, doubt, lengths = row
        model, form, upos, feats = self.model, strings[orth], strings[pos] or BLANK, strings[morph]
        if given and (upos, feats) == ("X", "Foreign=Yes"):
            # A translation's `to` or `land` is no Old English word, and gets no gloss.
            return Lemma(strings[given], "form", "", 1.0)
        if given:
            return model.describe(strings[given], upos, form, feats)
        if isinstance(model, LemmaModel):
            return model.lemmatise(form, upos, feats)
        if not doubt:
            return model.lemmatise(form, upos, feats, lengths)
        labels = self._analyser.model.labels
        rival = Rival(
            labels.upos[rival_tag], labels.feats[rival_feats - 1] if rival_feats else BLANK, doubt / DOUBT_STEPS
        )
        return model.lemmatise(form, upos, feats, lengths, rival)
