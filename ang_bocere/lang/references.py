"""An edition's own marks, which are tokens in a `Doc` but no words of its text."""

# The key in `Doc.spans`, and the labels of its spans.
REFERENCES = "references"
PAGE = "page"  # a folio or page mark
SECTION = "section"  # a number that holds until the next one
LINE = "line"  # a line number, from which the unnumbered lines are counted
NOTE = "note"  # a footnote mark
# The number of an annal or a paragraph is a reference that stays a word, so it has no span.
YEAR = "year"

# The key in `Doc.spans` of the lines in another language.
FOREIGN = "foreign"
