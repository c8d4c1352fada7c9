"""Keep a translation apart from the text, in sentences of its own."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.tokens import Doc, Span

from ang_bocere.lang.blanks import is_blank
from ang_bocere.lang.recognition import find_foreign
from ang_bocere.lang.references import FOREIGN

MAX_SENTENCE_TOKENS = 200


def mark_foreign(doc: Doc, text: str) -> None:
    """List the foreign lines of a `Doc`'s text in `doc.spans`, and decide their sentence starts."""
    if not (ranges := find_foreign(text)):
        return
    offsets, starts = doc.to_array([IDX, SENT_START]).astype(np.int64).T
    bounds = np.searchsorted(offsets, ranges).tolist()
    spans = [Span(doc, first, end) for first, end in bounds if first < end]
    for span in spans:
        starts[span.start : span.end] = -1
        starts[list(_sentence_starts(span))] = 1
        following = next((token.i for token in doc[span.end : span.end + 2] if not is_blank(token.text)), None)
        if following is not None:
            starts[following] = 1
    starts[0] = 1
    doc.from_array([SENT_START], starts.astype(np.uint64))
    doc.spans[FOREIGN] = spans


def _sentence_starts(span: Span) -> Iterator[int]:
    """The first token, and each capital after a stop."""
    tokens = [token for token in span if not is_blank(token.text)]
    start = tokens[0].i
    yield start
    for previous, token in pairwise(tokens):
        if (previous.text in ".?!" and token.text[0].isupper()) or token.i - start >= MAX_SENTENCE_TOKENS:
            yield (start := token.i)
