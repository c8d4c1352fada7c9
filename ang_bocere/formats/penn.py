"""Read the text of the YCOE and other corpora in the Penn formats: parsed (`.psd`) and tagged (`.pos`)."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ang_bocere.errors import InputError
from ang_bocere.formats.extracts import SPACE, Extract, ExtractBuilder, as_label
from ang_bocere.lang.patterns import SPELLING

# The tags of the corpus's own comments, and of a sentence's id.
COMMENTS = frozenset({"CODE", "CODING", "META", "LB"})
ID = "ID"
# What the corpus spells in a way of its own.
WORDS = {"+tt": "ꝥ", "+Tt": "Ꝥ", "-LRB-": "(", "-RRB-": ")", "<paren>": "(", "<$$paren>": ")"}
_CLOSING_MARKS = frozenset(".,;:?!")
_EMPTY_CATEGORY = re.compile(r"0|\*(?:[A-Za-z]+\*)?(?:-[0-9]+)?")
_SEARCH_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|/~\*.*?(?:\*~/|\Z)", re.DOTALL)
_PARSED = re.compile(r"\(\s*+([^\s()]++)\s++([^\s()]++)\s*+\)|\(\s*+[^\s()]*+|\)|\n|[^\s()]++")
_TAGGED = re.compile(r"(\S+)[_/]([^\s_/]+)")


class Leaf(NamedTuple):
    word: str
    tag: str
    line: int


def read_parsed(text: str, source: str) -> Extract:
    return _extract(_trees(_SEARCH_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), text), source))


def read_tagged(text: str, source: str) -> Extract:
    return _extract(_tagged_sentences(text, source))


def _trees(text: str, source: str) -> Iterator[list[Leaf]]:
    leaves: list[Leaf] = []
    depth, line, first_line = 0, 1, 1
    for match in _PARSED.finditer(text):
        if match[1]:
            leaves.append(Leaf(match[2], match[1], line))
        elif match[0][0] == "(":
            first_line = first_line if depth else line
            depth += 1
        elif match[0] == ")" and depth:
            depth -= 1
        elif match[0] != "\n":
            raise InputError(f"{source}:{line}: {match[0][:40]!r} is in no pair such as (N cyning); mend the brackets")
        line += match[0].count("\n")
        if leaves and not depth:
            yield leaves
            leaves = []
    if depth:
        raise InputError(f"{source}:{first_line}: the bracket that opens here is never closed; mend the brackets")


def _tagged_sentences(text: str, source: str) -> Iterator[list[Leaf]]:
    """An id or an empty line ends each."""
    leaves: list[Leaf] = []
    for number, line in enumerate([*text.split("\n"), ""], start=1):
        for item in line.split():
            if not (match := _TAGGED.fullmatch(item)):
                raise InputError(f"{source}:{number}: {item[:40]!r} has no tag; write it as cyning_N")
            leaves.append(Leaf(match[1], match[2], number))
            if match[2] == ID:
                yield leaves
                leaves = []
        if not line.strip():
            yield leaves
            leaves = []


def _extract(sentences: Iterable[list[Leaf]]) -> Extract:
    builder = ExtractBuilder()
    for leaves in sentences:
        builder.end_sentence()
        builder.reference = as_label(next((leaf.word for leaf in leaves if leaf.tag == ID), ""))
        previous = ""
        for leaf in filter(_is_text, leaves):
            word = WORDS.get(leaf.word) or SPELLING.unescape(leaf.word.strip("$@") or leaf.word)
            builder.line = leaf.line
            builder.separate("" if word in _CLOSING_MARKS and previous[-1:].isalpha() else SPACE)
            builder.write(previous := word)
    return builder.finish(is_segmented=True)


def _is_text(leaf: Leaf) -> bool:
    is_empty = _EMPTY_CATEGORY.fullmatch(leaf.word) and not leaf.tag.startswith("NUM")
    return leaf.tag != ID and leaf.tag.partition("-")[0] not in COMMENTS and not is_empty
