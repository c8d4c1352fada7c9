"""Split an edition into tokens, and mark its layout on the `Doc`."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import regex
import spacy
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ang_bocere.lang.foreign import mark_foreign
from ang_bocere.lang.layout import Layout
from ang_bocere.lang.marks import unbreak
from ang_bocere.lang.patterns import SPELLING, TOKEN, compile_pattern
from ang_bocere.lang.references import REFERENCES
from ang_bocere.lang.tokenizer_exceptions import JOINED_NEGATIONS

TOKENIZER_NAME = "bocere.Tokenizer.v1"
# The longest text whose tokens are remembered.
_REMEMBERED_CHARACTERS = 200_000
_LONGEST_NE = 16
_TOKEN = compile_pattern(TOKEN)
_START_OF_A_WORD = regex.compile(r"[\p{L}\[(<+&]")
_YOGH_INSIDE_A_WORD = regex.compile(r"3(?<=\p{L}3)\p{Ll}|3e")
_FIGURE_ON_A_WORD = regex.compile(r"[24](?:(?<=\p{L}[.,;:]?[24])(?![0-9])|(?<![0-9][24])\p{L}{2})|[²⁴]|\[[24]\]")


def split(text: str) -> tuple[list[str], list[bool]]:
    """The tokens of `text`, and whether a space follows each. Together they spell `text`."""
    matches = _TOKEN.findall(text)
    words = [word for word, _ in matches]
    forms = set(words)
    parts = {form: _part_negation(form) for form in forms if SPELLING.fold(form) in JOINED_NEGATIONS}
    # Beside a 2 or a 4 that is set on a word, a 3 at a word's edge is a note or a verse too.
    if "3" in text and _FIGURE_ON_A_WORD.search(text) and not _YOGH_INSIDE_A_WORD.search(text):
        parts |= {form: _part_three(form) for form in forms if "3" in (form[0], form[-1]) and form.strip("3").isalpha()}
    if parts:
        matches = [
            pair
            for word, space in matches
            for pair in ([(parts[word][0], ""), (parts[word][1], space)] if word in parts else [(word, space)])
            if pair[0]
        ]
        words = [word for word, _ in matches]
    return words, [bool(space) for _, space in matches]


def _part_negation(form: str) -> tuple[str, str]:
    """`ne` and the word that it is written onto. One that a line break divides stays whole."""
    for start in _START_OF_A_WORD.finditer(form, 2, _LONGEST_NE) if unbreak(form) == form else ():
        if SPELLING.fold(form[: start.start()]) == "ne":
            return form[: start.start()], form[start.start() :]
    return "", form


def _part_three(form: str) -> tuple[str, str]:
    return (form[0], form[1:]) if form[0] == "3" else (form[:-1], form[-1])


def lay_out(text: str) -> tuple[list[str], list[bool], Layout]:
    """The tokens of a text with their layout. They are shared, and must not be changed."""
    return _remembered(text) if len(text) <= _REMEMBERED_CHARACTERS else _lay_out(text)


def _lay_out(text: str) -> tuple[list[str], list[bool], Layout]:
    words, spaces = split(text)
    return words, spaces, Layout(words, spaces)


# A passage is read twice running: for its citations, and for the `Doc`.
_remembered = lru_cache(maxsize=1)(_lay_out)


class Tokenizer:
    """One linear pass of one pattern.

    spaCy's own tokenizer cannot serve: it splits at white space first, and a word may span two lines.
    """

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words, spaces, layout = lay_out(text)
        doc = Doc(self.vocab, words=words, spaces=spaces)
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
        mark_foreign(doc, text)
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
