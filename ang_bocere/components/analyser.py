"""Run the joint model over documents, set their sentence starts and leave the rest for the annotators."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import compress, pairwise
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ang_bocere.components import records
from ang_bocere.components.foreign import annotate_foreign
from ang_bocere.components.stored import Stored
from ang_bocere.components.symbols import Symbols
from ang_bocere.formats.citations import Citer, Place
from ang_bocere.lang.blanks import is_blank
from ang_bocere.model.joint import JointModel
from ang_bocere.model.parse import Parse, TagEvidence
from ang_bocere.model.segmenter import CONTINUES, STARTS
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, UPOS, Layer

BATCH_TOKENS = 20_000
_READ = ["ORTH", "SENT_START", "IDX", "SPACY", *(layer.attribute for layer in (UPOS, FEATS, HEAD, DEPREL))]


class Predictions(NamedTuple):
    """A row for each token of a `Doc`. `values` are as `Doc.from_array` takes them, but names are label numbers.

    `upos_probabilities`, `(tokens, tags)`, is 0 where a token `is_word` not.
    """

    values: dict[Layer, NDArray[np.uint64]]
    starts: NDArray[np.uint64]
    is_word: NDArray[np.bool_]
    upos_probabilities: NDArray[np.float32]
    records: list[tuple[Any, ...]]


# They serve only the components that follow, so they are no part of a `Doc`.
_PREDICTIONS: WeakKeyDictionary[Doc, Predictions] = WeakKeyDictionary()


class Analyser(Stored[JointModel]):
    """A lemmatizer may set `evidence`. It is given the words of each `Doc` in a batch, as the edition spells them."""

    FILES = JointModel.FILES

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        self.evidence: Callable[[list[list[str]]], TagEvidence] | None = None

    def build(self, files: Mapping[str, bytes]) -> JointModel:
        model = JointModel(files)
        self.symbols = Symbols(model.labels, self.vocab)
        return model

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([annotate_foreign(doc)]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in _batches(map(annotate_foreign, stream), batch_size):
            self.set_annotations(docs, self.predict(docs))
            yield from docs

    def predictions(self, doc: Doc) -> Predictions:
        """What the analyser predicted for these very tokens. It runs now if it has not yet."""
        if doc not in _PREDICTIONS or len(_PREDICTIONS[doc].starts) != len(doc):
            self(doc)
        return _PREDICTIONS[doc]

    def predict(self, docs: list[Doc]) -> list[Predictions]:
        """The documents are read as one run of tokens, in which each begins a sentence."""
        given = dict(zip(_READ, np.concatenate([doc.to_array(_READ) for doc in docs]).T, strict=True))
        bounds = np.cumsum([0, *map(len, docs)]).tolist()
        parts = [slice(start, end) for start, end in pairwise(bounds)]
        texts = [_Text.read(doc, given, part) for doc, part in zip(docs, parts, strict=True)]
        is_word = np.array([is_word for text in texts for is_word in text.is_word], bool)
        words = np.flatnonzero(is_word)

        given_starts = given["SENT_START"].astype(np.int64)
        given_starts[[start for start in bounds if start < bounds[-1]]] = STARTS
        is_start = given_starts == STARTS
        # A start that the caller set on white space passes to the next word.
        follows_start = np.diff(is_start.cumsum()[words], prepend=0) > 0
        parse = self.symbols.read(given, words)
        starts = self.model(
            [form for text in texts for form in self.model.spelling.plain_forms(text.words)],
            np.where(follows_start, STARTS, given_starts[words]),
            is_word[words - 1] & (given["SPACY"][words - 1] == 0),
            parse,
            [self.evidence([text.words for text in texts])] if self.evidence else [],
        )
        is_start[words[starts[~follows_start[starts]]]] = True

        marks = [mark for text in texts for mark in text.marks]
        values = self.symbols.write(parse, words, _attach_to_neighbours(is_word, is_start), np.array(marks, bool))
        sentence_starts = np.where(is_start, STARTS, CONTINUES).astype(np.uint64)
        probabilities = np.zeros((len(is_word), parse.upos_probabilities.shape[1]), np.float32)
        probabilities[words] = parse.upos_probabilities
        places = [place for text in texts for place in text.places]
        rows = zip(*_confidences(parse, is_word), places, marks, strict=True)
        word_records = [(tag, head, *place, mark) for tag, head, place, mark in rows]
        return [
            Predictions(
                {layer: column[part] for layer, column in values.items()},
                sentence_starts[part],
                is_word[part],
                probabilities[part],
                word_records[part],
            )
            for part in parts
        ]

    def set_annotations(self, docs: list[Doc], predictions: list[Predictions]) -> None:
        for doc, predicted in zip(docs, predictions, strict=True):
            _PREDICTIONS[doc] = predicted
            if len(doc):
                records.store(doc, ORTH, predicted.records)
                doc.from_array(["SENT_START"], predicted.starts)


class _Text(NamedTuple):
    """The words of a `Doc`, and for each token whether it is one, its kind if it is an editor's mark, and its place."""

    words: list[str]
    is_word: list[bool]
    marks: list[str]
    places: list[Place]

    @classmethod
    def read(cls, doc: Doc, columns: dict[str, NDArray[np.uint64]], part: slice) -> "_Text":
        forms = list(map(doc.vocab.strings.__getitem__, columns["ORTH"][part].tolist()))
        is_word, kinds = [not is_blank(form) for form in forms], [""] * len(forms)
        for index, kind in records.find_marks(doc).items():
            is_word[index], kinds[index] = False, kind
        spaces = columns["SPACY"][part].tolist()
        text = "".join([form + " " if space else form for form, space in zip(forms, spaces, strict=True)])
        places = Citer().read(text).at_each(columns["IDX"][part].tolist())
        return cls(list(compress(forms, is_word)), is_word, kinds, places)


def _confidences(parse: Parse, is_word: NDArray[np.bool_]) -> list[list[float]]:
    table = np.ones((len(parse.confidences), len(is_word)), np.float32)
    table[:, is_word] = list(parse.confidences.values())
    return table.tolist()


def _batches(stream: Iterable[Doc], batch_size: int) -> Iterator[list[Doc]]:
    docs: list[Doc] = []
    tokens = 0
    for doc in stream:
        docs.append(doc)
        tokens += len(doc)
        if len(docs) >= batch_size or tokens >= BATCH_TOKENS:
            yield docs
            docs, tokens = [], 0
    if docs:
        yield docs


def _attach_to_neighbours(is_word: NDArray[np.bool_], is_start: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Heads for white space and references: the word before in the sentence, else the word after."""
    positions = np.arange(len(is_word))
    if is_word.all():
        return positions
    first = np.maximum.accumulate(np.where(is_start, positions, 0))
    before = np.maximum.accumulate(np.where(is_word, positions, -1))
    after = np.minimum.accumulate(np.where(is_word, positions, len(positions) - 1)[::-1])[::-1]
    return np.where(before >= first, before, np.where(is_word[after] & (first[after] == first), after, first))
