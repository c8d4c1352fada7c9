"""The analysis that UD prescribes for a sentence in another language: flat, with every word `X` and `Foreign=Yes`."""

from itertools import pairwise
from unicodedata import normalize

import numpy as np
from spacy.attrs import DEP, HEAD, LEMMA, MORPH, POS, SENT_START, TAG
from spacy.tokens import Doc, Token

from ang_bocere.components.records import find_marks
from ang_bocere.lang.blanks import is_blank
from ang_bocere.lang.marks import unbreak
from ang_bocere.lang.references import FOREIGN
from ang_bocere.lang.spelling import is_punctuation

# The UPOS, XPOS, features and relation.
WORD = ("X", "foreign-word", "Foreign=Yes", "flat")
PUNCTUATION = ("PUNCT", "punctuation", "_", "punct")
_COLUMNS = [POS, TAG, MORPH, LEMMA, DEP, HEAD]


def annotate_foreign(doc: Doc) -> Doc:
    """Annotate the spans that the tokenizer found foreign, unless they are annotated. The model keeps what is given."""
    if not doc.spans.get(FOREIGN):
        return doc
    columns, starts, marks = doc.to_array(_COLUMNS), doc.to_array(SENT_START), find_marks(doc)
    for span in doc.spans[FOREIGN]:
        if columns[span.start : span.end].any():
            continue
        firsts = span.start + 1 + np.flatnonzero(starts[span.start + 1 : span.end] == 1)
        for first, end in pairwise([span.start, *firsts.tolist(), span.end]):
            tokens = [token for token in doc[first:end] if token.i not in marks and not is_blank(token.text)]
            root = min(tokens, key=lambda token: is_punctuation(token.text), default=None)
            for token in tokens:
                columns[token.i] = _labels(token, root)
    doc.from_array(_COLUMNS, columns)
    # spaCy derives the starts from the heads, although the rest of the text has none yet.
    return doc.from_array([SENT_START], starts)


def _labels(token: Token, root: Token) -> list[int]:
    upos, xpos, feats, deprel = PUNCTUATION if is_punctuation(token.text) else WORD
    add, lemma = token.vocab.strings.add, normalize("NFC", unbreak(token.text))
    relation, head = add("ROOT" if token.i == root.i else deprel), (root.i - token.i) % 2**64
    return [add(upos), add(xpos), token.vocab.morphology.add(feats), add(lemma), relation, head]
