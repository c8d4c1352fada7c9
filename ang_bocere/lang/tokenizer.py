"""Split an edition into tokens, and mark its layout on the `Doc`."""

from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ang_bocere.lang.layout import Layout
from ang_bocere.lang.patterns import SPELLING, TOKEN
from ang_bocere.lang.references import REFERENCES
from ang_bocere.lang.tokenizer_exceptions import JOINED_NEGATIONS

TOKENIZER_NAME = "bocere.Tokenizer.v1"


def split(text: str) -> tuple[list[str], list[bool]]:
    """The tokens of `text`, and whether a space follows each. Together they spell `text`."""
    matches = TOKEN.findall(text)
    words = [word for word, _ in matches]
    if not JOINED_NEGATIONS.isdisjoint(words):
        matches = [
            part
            for word, space in matches
            for part in ([(word[:2], ""), (word[2:], space)] if word in JOINED_NEGATIONS else [(word, space)])
        ]
        words = [word for word, _ in matches]
    return words, [bool(space) for _, space in matches]


class Tokenizer:
    """One linear pass of one pattern.

    spaCy's own tokenizer cannot serve: it splits at white space first, and a word may span two lines.
    """

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words, spaces = split(text)
        doc = Doc(self.vocab, words=words, spaces=spaces)
        layout = Layout(words, spaces)
        if decided := layout.sentence_starts():
            # Setting `is_sent_start` scans the whole `Doc` each time.
            starts = np.zeros(len(doc), np.int64)
            starts[[*decided, 0]] = np.where([*decided.values(), True], 1, -1)
            doc.from_array([SENT_START], starts.astype(np.uint64))
        if layout.references:
            doc.spans[REFERENCES] = [Span(doc, i, i + 1, kind) for i, kind in layout.references.items()]
        if (resolved := SPELLING.resolve(words)) is not words:
            for index, (word, reading) in enumerate(zip(words, resolved, strict=True)):
                if word != reading and index not in layout.references:
                    doc[index].norm_ = reading
        return doc

    # The rules are code, so there is nothing to store.
    def to_disk(self, path: str | Path, **kwargs: Any) -> None:
        return None

    def from_disk(self, path: str | Path, **kwargs: Any) -> "Tokenizer":
        return self

    def to_bytes(self, **kwargs: Any) -> bytes:
        return b""

    def from_bytes(self, data: bytes, **kwargs: Any) -> "Tokenizer":
        return self


def _create_tokenizer(nlp: Language) -> Tokenizer:
    return Tokenizer(nlp.vocab)


spacy.registry.tokenizers.register(TOKENIZER_NAME, func=lambda: _create_tokenizer)
