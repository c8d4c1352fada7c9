"""What bocere knows about a token beyond spaCy's attributes, under `Token._`."""

from functools import partial

import numpy as np
from spacy.tokens import Token

from ang_bocere.components.analyser import PREDICTIONS
from ang_bocere.formats.citations import Citations, Citer, Place

CITATIONS = "bocere_citations"


def register_extensions() -> None:
    getters = {
        "tag_confidence": partial(_confidence, column=0),
        "head_confidence": partial(_confidence, column=1),
        "lemma_source": partial(_of_lemma, field=0),
        "gloss": partial(_of_lemma, field=1),
        "lemma_confidence": partial(_of_lemma, field=2),
        "place": _place,
    }
    for name, getter in getters.items():
        Token.set_extension(name, getter=getter, force=True)


def _row(token: Token) -> int:
    """The row of a token's predictions, found by its offset so that it outlasts retokenising."""
    return int(np.searchsorted(token.doc.user_data[PREDICTIONS]["offsets"], np.int32(token.idx), "right")) - 1


def _confidence(token: Token, *, column: int) -> float | None:
    predicted = token.doc.user_data.get(PREDICTIONS)
    value = predicted["confidence"][_row(token), column] if predicted else np.nan
    return None if np.isnan(value) else round(float(value), 4)


def _of_lemma(token: Token, *, field: int) -> str | float | None:
    predicted = token.doc.user_data.get(PREDICTIONS, {})
    return predicted["lemmas"][predicted["lemma_types"][_row(token)]][field] if "lemmas" in predicted else None


def _place(token: Token) -> Place:
    data = token.doc.user_data
    if CITATIONS not in data:
        data[CITATIONS] = tuple(Citer().read(token.doc.text))
    return Place(*Citations(*data[CITATIONS]).at(token.idx))
