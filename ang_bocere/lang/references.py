"""An edition's own marks, which are tokens in a `Doc` but no words of its text."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

# The key in `Doc.spans`, and the labels of its spans.
REFERENCES = "references"
PAGE = "page"  # a folio or page mark
SECTION = "section"  # a number that holds until the next one
LINE = "line"  # a line number, from which the unnumbered lines are counted
NOTE = "note"  # a footnote mark


def reference_tokens(doc: "Doc") -> list[int]:
    return [span.start for span in doc.spans.get(REFERENCES, ()) if len(span) == 1]
