"""What bocere knows of a token beyond spaCy's attributes, kept in `Doc.user_data`.

Each record has a key of the form that spaCy gives its extensions, so `Span.as_doc`, `Doc.from_docs` and `DocBin` move
it with its token. The key also names the text or the lemma that the record is about, so it never goes stale.
"""

from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX, LEMMA, LENGTH, ORTH
from spacy.strings import hash_string
from spacy.tokens import Doc, Token

from ang_bocere.formats.citations import Citer, Place
from ang_bocere.lang.references import REFERENCES
from ang_bocere.ud.sentence import Alternative

# Each is mixed with the hash of what a record is about. The number is the version of the record's layout.
_KINDS = {ORTH: hash_string("bocere word 2"), LEMMA: hash_string("bocere lemma 2")}
# Version 1 kept arrays for the whole `Doc` under this key.
_VERSION_1 = "bocere"


class WordRecord(NamedTuple):
    """It is about the token's text. `mark` is the kind of an editor's mark, and empty for any other token."""

    tag_confidence: float
    head_confidence: float
    line: int
    page: str
    reference: str
    mark: str

    @property
    def place(self) -> Place:
        return Place(self.line, self.page, self.reference)


class LemmaRecord(NamedTuple):
    source: str
    gloss: str
    confidence: float
    entry: str = ""
    alternatives: tuple[Alternative, ...] = ()


def store(doc: Doc, about: int, records: Iterable[tuple[Any, ...]]) -> None:
    """Keep a record for each token, `about` its `ORTH` or its `LEMMA`.

    Records that tokens do not share should be flat, plain tuples, which the garbage collector soon stops watching.
    """
    doc.user_data.update(zip(_keys(doc, about), records, strict=True))


def store_some(doc: Doc, about: int, records: Mapping[int, tuple[Any, ...]]) -> None:
    """Keep records for the tokens with these indices."""
    keys = list(_keys(doc, about))
    doc.user_data.update((keys[index], record) for index, record in records.items())


def recall(doc: Doc, about: int) -> list[tuple[Any, ...] | None]:
    """Each token's record, as a plain sequence if the `Doc` has been saved."""
    found = list(map(_upgraded(doc).get, _keys(doc, about)))
    if about == ORTH and doc.user_data and None in found:
        return [record or word_record(doc[index]) for index, record in enumerate(found)]
    return found


def word_record(token: Token) -> WordRecord | None:
    """A merged token has the place and the confidences of its first part."""
    data, text = _upgraded(token.doc), token.text
    if record := data.get(_key(ORTH, token.orth, token.idx)):
        return WordRecord(*record)
    keys = (_key(ORTH, hash_string(text[:end]), token.idx) for end in range(1, len(text)))
    return next((WordRecord(*data[key])._replace(mark="") for key in keys if key in data), None)


def lemma_record(token: Token) -> LemmaRecord | None:
    record = _upgraded(token.doc).get(_key(LEMMA, token.lemma, token.idx))
    return record and LemmaRecord(*record)


def find_marks(doc: Doc) -> dict[int, str]:
    """The kind of each token that is an editor's mark."""
    records = recall(doc, ORTH) if doc.user_data else []
    marks = {index: record[-1] for index, record in enumerate(records) if record and record[-1]}
    if spans := doc.spans.get(REFERENCES):
        # Retokenising leaves a span's characters right, but not its tokens.
        starts, lengths = doc.to_array([IDX, LENGTH]).T.tolist()
        tokens = {start: index for index, start in enumerate(starts)}
        for span in spans:
            index = tokens.get(span.start_char)
            if index is not None and lengths[index] == span.end_char - span.start_char:
                marks[index] = span.label_
    return marks


def _key(about: int, value: int, offset: int) -> tuple[Any, ...]:
    return "._.", _KINDS[about] ^ value, offset, None


def _keys(doc: Doc, about: int) -> Iterable[tuple[Any, ...]]:
    values, offsets = doc.to_array([about, IDX]).reshape(len(doc), 2).T
    return zip(repeat("._."), (values ^ np.uint64(_KINDS[about])).tolist(), offsets.tolist(), repeat(None))


def _upgraded(doc: Doc) -> dict[Any, Any]:
    """The `user_data`, with the records of version 1 in today's form."""
    if old := doc.user_data.pop(_VERSION_1, None):
        offsets = doc.to_array(IDX).astype(np.int64)
        rows = np.searchsorted(old["offsets"], offsets, "right") - 1
        marks = find_marks(doc)
        citations = Citer().read(doc.text)
        cells = enumerate(zip(old["confidence"][rows].tolist(), offsets.tolist(), strict=True))
        store(
            doc, ORTH, [(*chances, *citations.at(offset), marks.get(index, "")) for index, (chances, offset) in cells]
        )
        if "lemmas" in old:
            store(doc, LEMMA, [LemmaRecord(*old["lemmas"][kind]) for kind in old["lemma_types"][rows]])
    return doc.user_data
