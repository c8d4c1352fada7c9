"""An edition's own marks, which are tokens in a `Doc` but no words of its text."""

import regex
from spacy.tokens import Doc

# The key in `Doc.spans`, and the labels of its spans.
REFERENCES = "references"
PAGE = "page"  # a folio or page mark
SECTION = "section"  # a number that holds until the next one
LINE = "line"  # a line number, from which the unnumbered lines are counted
NOTE = "note"  # a footnote mark

BLANK_CHARACTER = r"[\s\p{Cc}\p{Cf}]"
_BLANK = regex.compile(BLANK_CHARACTER + "+")


def is_blank(token: str) -> bool:
    """Whether a token prints nothing."""
    # Most tokens are plain words, which need no pattern.
    return not token.isalpha() and _BLANK.fullmatch(token) is not None


def count_line_breaks(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def reference_tokens(doc: Doc) -> list[int]:
    return [span.start for span in doc.spans.get(REFERENCES, ()) if len(span) == 1]
