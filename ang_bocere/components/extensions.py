"""What bocere knows about a token beyond spaCy's attributes, under `Token._`."""

from functools import partial
from math import isnan
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Token

from ang_bocere.components.records import lemma_record, word_record
from ang_bocere.formats.citations import Citations, Citer, Place
from ang_bocere.ud.sentence import Alternative

_UNANALYSED: WeakKeyDictionary[Doc, Citations] = WeakKeyDictionary()


def register_extensions() -> None:
    getters = {
        "tag_confidence": partial(_confidence, field="tag_confidence"),
        "head_confidence": partial(_confidence, field="head_confidence"),
        "lemma_source": partial(_of_lemma, field="source"),
        "lemma_confidence": partial(_of_lemma, field="confidence"),
        "gloss": partial(_of_lemma, field="gloss"),
        "entry": partial(_of_lemma, field="entry"),
        "alternatives": _alternatives,
        "place": _place,
    }
    for name, getter in getters.items():
        Token.set_extension(name, getter=getter, force=True)


def _confidence(token: Token, *, field: str) -> float | None:
    value = getattr(word_record(token), field, None)
    return None if value is None or isnan(value) else round(value, 4)


def _of_lemma(token: Token, *, field: str) -> str | float | None:
    return getattr(lemma_record(token), field, None)


def _alternatives(token: Token) -> list[Alternative]:
    record = lemma_record(token)
    return list(map(Alternative._make, record.alternatives)) if record else []


def _place(token: Token) -> Place:
    if record := word_record(token):
        return record.place
    doc = token.doc
    if doc not in _UNANALYSED:
        _UNANALYSED[doc] = Citer().read(doc.text)
    return _UNANALYSED[doc].at(token.idx)
