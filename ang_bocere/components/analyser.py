"""Run the joint model over documents, set their sentence starts and leave the rest for the annotators."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP, HEAD, IDX, MORPH, ORTH, POS, SENT_START, SPACY, TAG
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ang_bocere.components.stored import Stored
from ang_bocere.lang.blanks import is_blank
from ang_bocere.lang.references import reference_tokens
from ang_bocere.model.joint import JointModel
from ang_bocere.model.parser import FREE, Parse
from ang_bocere.model.segmenter import CONTINUES, STARTS
from ang_bocere.ud.sentence import BLANK
from ang_bocere.ud.universal import ROOT

# The key in `Doc.user_data` of the predictions, and the columns of their `labels`.
PREDICTIONS = "bocere"
COLUMNS = [POS, TAG, MORPH, HEAD, DEP, SENT_START]
BATCH_TOKENS = 20_000


class Analyser(Stored[JointModel]):
    FILES = JointModel.FILES

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def build(self, files: Mapping[str, bytes]) -> JointModel:
        model = JointModel(files)
        labels, add = model.labels, self.vocab.strings.add
        inventories = [
            [0 if tag == BLANK else add(tag) for tag in labels.upos],
            [0 if tag == BLANK else add(tag) for tag in labels.xpos],
            [self.vocab.morphology.add(bundle) for bundle in labels.feats],
            [add("ROOT" if label == ROOT else label) for label in labels.deprel],
        ]
        self._upos, self._xpos, self._feats, self._deprel = (np.array(keys, np.uint64) for keys in inventories)
        no_features = self.vocab.morphology.add(BLANK)
        self._space, self._reference = (
            np.array([add(pos), add(tag), no_features, 0, add("dep"), 0], np.uint64)
            for pos, tag in (("SPACE", "_SP"), ("X", "reference"))
        )
        return model

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            self.set_annotations(docs, self.predict(docs))
            yield from docs

    def predictions(self, doc: Doc) -> dict[str, Any]:
        """What the analyser predicted for these very tokens. It runs now if it has not yet."""
        found = doc.user_data.get(PREDICTIONS)
        if found is None or len(found["offsets"]) != len(doc):
            self(doc)
        return doc.user_data[PREDICTIONS]

    def predict(self, docs: list[Doc]) -> list[dict[str, Any]]:
        """The documents are read as one run of tokens, in which each begins a sentence."""
        columns = np.concatenate([doc.to_array([ORTH, POS, DEP, HEAD, SENT_START, IDX, SPACY]) for doc in docs])
        given_heads, given_starts = columns[:, 3:5].astype(np.int64).T
        is_reference = np.zeros(len(columns), bool)
        is_word = np.zeros(len(columns), bool)
        plain_forms: list[str] = []
        bounds = np.cumsum([0, *map(len, docs)]).tolist()
        for doc, (start, end) in zip(docs, pairwise(bounds), strict=True):
            forms = list(map(doc.vocab.strings.__getitem__, columns[start:end, 0].tolist()))
            is_reference[start:end][reference_tokens(doc)] = True
            is_word[start:end] = [not is_blank(form) for form in forms]
            is_word[start:end] &= ~is_reference[start:end]
            plain_forms += self.model.spelling.plain_forms(list(compress(forms, is_word[start:end].tolist())))
            given_starts[start:end][:1] = STARTS

        words = np.flatnonzero(is_word)
        # A start that the caller set on white space passes to the next word.
        is_start = given_starts == STARTS
        follows_start = np.diff(is_start.cumsum()[words], prepend=0) > 0
        parse = Parse.blank(len(words))
        if columns[:, 1:3].any():
            self._constrain(parse, words, columns[words, 1], columns[words, 2] != 0, given_heads[words])
        is_joined = is_word[words - 1] & (columns[words - 1, 6] == 0)
        starts = self.model(plain_forms, np.where(follows_start, STARTS, given_starts[words]), is_joined, parse)
        is_start[words[starts[~follows_start[starts]]]] = True

        labels = np.where(is_reference[:, None], self._reference, self._space)
        heads = _attach_to_neighbours(is_word, is_start)
        heads[words] = words[parse.heads]
        labels[words, 0] = self._upos[parse.upos]
        labels[words, 1] = self._xpos[parse.xpos]
        labels[words, 2] = self._feats[parse.feats]
        labels[:, 3] = heads - np.arange(len(heads))
        labels[words, 4] = self._deprel[parse.deprel]
        labels[labels[:, 3] == 0, 4] = self.vocab.strings["ROOT"]
        labels[:, 5] = np.where(is_start, STARTS, CONTINUES)
        confidence = np.ones((len(columns), 2), np.float32)
        confidence[words, 0], confidence[words, 1] = parse.tag_probability, parse.head_probability
        return [
            {"offsets": columns[a:b, 5].astype(np.int32), "labels": labels[a:b], "confidence": confidence[a:b]}
            for a, b in pairwise(bounds)
        ]

    def set_annotations(self, docs: list[Doc], predictions: list[dict[str, Any]]) -> None:
        for doc, predicted in zip(docs, predictions, strict=True):
            doc.user_data[PREDICTIONS] = predicted
            if len(doc):
                doc.from_array([SENT_START], predicted["labels"][:, COLUMNS.index(SENT_START)])

    def _constrain(
        self,
        parse: Parse,
        words: NDArray[np.int64],
        pos: NDArray[np.uint64],
        has_head: NDArray[np.bool_],
        head_offsets: NDArray[np.int64],
    ) -> None:
        """Build on the tags and heads that the documents already have."""
        matches = (pos[:, None] == self._upos) & (pos[:, None] != 0)
        parse.upos[:] = np.where(matches.any(axis=1), matches.argmax(axis=1), FREE)
        parse.heads[:] = np.where(has_head, np.searchsorted(words, words + head_offsets), FREE)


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
