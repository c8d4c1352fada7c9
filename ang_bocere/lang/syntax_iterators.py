"""Base noun phrases."""

from collections.abc import Iterator

from spacy.errors import Errors
from spacy.tokens import Doc, Span, Token

NOMINALS = frozenset({"NOUN", "PROPN", "PRON"})
BEFORE_HEAD = frozenset({"det", "det:poss", "amod", "nummod", "nmod", "nmod:poss", "compound"})
AFTER_HEAD = frozenset({"flat", "det", "det:poss", "amod", "nummod"})


def noun_chunks(doclike: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """Yield each nominal with the modifiers that touch it, as in `þæs cyninges sunu`."""
    doc = doclike.doc
    if not doc.has_annotation("DEP"):
        raise ValueError(Errors.E029)
    start, end = (doclike.start, doclike.end) if isinstance(doclike, Span) else (0, len(doc))
    label = doc.vocab.strings.add("NP")
    extents = [_extent(token) for token in doclike if token.pos_ in NOMINALS]
    for first, last in sorted(extents, key=lambda extent: (extent[0], -extent[1])):
        if start <= first and last < end:
            yield first, last + 1, label
            start = last + 1


def _extent(head: Token) -> tuple[int, int]:
    """The first and last index of a word and its adjacent modifiers."""
    first = last = head.i
    for child in reversed(list(head.lefts)):
        if child.dep_ in BEFORE_HEAD and not any(token.dep_ == "case" for token in child.children):
            child_first, child_last = _extent(child)
            if _touch(head.doc, child_last, first):
                first = child_first
    for child in head.rights:
        if child.dep_ in AFTER_HEAD:
            child_first, child_last = _extent(child)
            if _touch(head.doc, last, child_first):
                last = child_last
    return first, last


def _touch(doc: Doc, left: int, right: int) -> bool:
    return left < right and all(doc[index].is_space for index in range(left + 1, right))
