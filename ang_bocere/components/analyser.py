"""Run the joint model over documents, set their sentence starts and leave the rest for the annotators."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, filterfalse, pairwise
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ang_bocere.components import records
from ang_bocere.components.batches import annotate_in_batches
from ang_bocere.components.foreign import annotate_foreign
from ang_bocere.components.stored import Stored
from ang_bocere.components.symbols import Symbols
from ang_bocere.formats.citations import Citer, Place
from ang_bocere.lang.blanks import is_blank
from ang_bocere.model.joint import JointModel
from ang_bocere.model.parse import TagEvidence
from ang_bocere.model.segmenter import CONTINUES, STARTS
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, UPOS, Layer

_READ = ["ORTH", "SENT_START", "IDX", "SPACY", *(layer.attribute for layer in (UPOS, FEATS, HEAD, DEPREL))]


class Predictions(NamedTuple):
    """A row for each token of a `Doc`. `values` are as `Doc.from_array` takes them, but names are label numbers.

    `records` has a column for each field of a `WordRecord`.
    """

    values: dict[Layer, NDArray[np.uint64]]
    orths: NDArray[np.uint64]
    forms: list[str]
    starts: NDArray[np.uint64]
    is_word: NDArray[np.bool_]
    upos_probabilities: NDArray[np.float32]
    rivals: NDArray[np.int64]
    records: list[Sequence[Any]]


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
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        def annotate(docs: list[Doc]) -> None:
            self.set_annotations(docs, self.predict(docs))

        return annotate_in_batches(map(annotate_foreign, stream), annotate, batch_size)

    def predictions(self, doc: Doc) -> Predictions:
        """What the analyser predicted for these very tokens. It runs now if it has not yet."""
        if doc not in _PREDICTIONS or _PREDICTIONS[doc].orths.tobytes() != doc.to_array(ORTH).tobytes():
            self(doc)
        return _PREDICTIONS[doc]

    def predict(self, docs: list[Doc]) -> list[Predictions]:
        """The documents are read as one run of tokens, in which each begins a sentence."""
        given = dict(zip(_READ, np.concatenate([doc.to_array(_READ) for doc in docs]).T, strict=True))
        bounds = np.cumsum([0, *map(len, docs)]).tolist()
        parts = [slice(start, end) for start, end in pairwise(bounds)]
        texts = [_Text.read(doc, given, part) for doc, part in zip(docs, parts, strict=True)]
        is_word = np.concatenate([text.is_word for text in texts])
        words = np.flatnonzero(is_word)

        given_starts = given["SENT_START"].astype(np.int64)
        given_starts[[start for start in bounds if start < bounds[-1]]] = STARTS
        is_start = given_starts == STARTS
        # A start that the caller set on white space passes to the next word.
        follows_start = np.diff(is_start.cumsum()[words], prepend=0) > 0
        parse = self.symbols.read(given, words)
        starts = self.model(
            list(chain.from_iterable(self.model.spelling.plain_forms(text.words) for text in texts)),
            np.where(follows_start, STARTS, given_starts[words]),
            is_word[words - 1] & (given["SPACY"][words - 1] == 0),
            parse,
            [self.evidence([text.words for text in texts])] if self.evidence else [],
        )
        is_start[words[starts[~follows_start[starts]]]] = True

        is_mark = np.fromiter(map(bool, chain.from_iterable(text.marks for text in texts)), bool, len(is_word))
        values = self.symbols.write(parse, words, _attach_to_neighbours(is_word, is_start), is_mark)
        sentence_starts = np.where(is_start, STARTS, CONTINUES).astype(np.uint64)
        probabilities, rivals = (_spread(table, is_word, 0) for table in (parse.upos_probabilities, parse.rivals))
        confidences = _spread(np.array(list(parse.confidences.values()), np.float32).T, is_word, 1)
        return [
            Predictions(
                {layer: column[part] for layer, column in values.items()},
                given["ORTH"][part],
                text.forms,
                sentence_starts[part],
                is_word[part],
                probabilities[part],
                rivals[part],
                [*confidences[part].T.tolist(), *zip(*text.places, strict=True), text.marks],
            )
            for text, part in zip(texts, parts, strict=True)
        ]

    def set_annotations(self, docs: list[Doc], predictions: list[Predictions]) -> None:
        for doc, predicted in zip(docs, predictions, strict=True):
            _PREDICTIONS[doc] = predicted
            if len(doc):
                records.store(doc, ORTH, zip(*predicted.records, strict=True))
                doc.from_array(["SENT_START"], predicted.starts)


class _Text(NamedTuple):
    """The tokens of a `Doc`, and those that are words. `marks` has the kind of each that is an editor's mark."""

    forms: list[str]
    words: list[str]
    is_word: NDArray[np.bool_]
    marks: list[str]
    places: list[Place]

    @classmethod
    def read(cls, doc: Doc, columns: dict[str, NDArray[np.uint64]], part: slice) -> "_Text":
        forms = list(map(doc.vocab.strings.__getitem__, columns["ORTH"][part].tolist()))
        is_word, kinds = np.fromiter(map(str.isalpha, forms), bool, len(forms)), [""] * len(forms)
        is_word[~is_word] = [not is_blank(form) for form in filterfalse(str.isalpha, forms)]
        for index, kind in records.find_marks(doc).items():
            is_word[index], kinds[index] = False, kind
        spaces = columns["SPACY"][part].tolist()
        text = "".join([form + " " if space else form for form, space in zip(forms, spaces, strict=True)])
        places = Citer().read(text).at_each(columns["IDX"][part].tolist())
        return cls(forms, list(compress(forms, is_word.tolist())), is_word, kinds, places)


def _spread(table: NDArray[Any], is_word: NDArray[np.bool_], filler: int) -> NDArray[Any]:
    """A row for each token, from a row for each word."""
    rows = np.full((len(is_word), table.shape[1]), filler, table.dtype)
    rows[is_word] = table
    return rows


def _attach_to_neighbours(is_word: NDArray[np.bool_], is_start: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Heads for white space and references: the word before in the sentence, else the word after."""
    positions = np.arange(len(is_word))
    if is_word.all():
        return positions
    first = np.maximum.accumulate(np.where(is_start, positions, 0))
    before = np.maximum.accumulate(np.where(is_word, positions, -1))
    after = np.minimum.accumulate(np.where(is_word, positions, len(positions) - 1)[::-1])[::-1]
    return np.where(before >= first, before, np.where(is_word[after] & (first[after] == first), after, first))
