"""The marks that an editor sets among the words, or inside one: pages, notes, verses and line numbers."""

import unicodedata
from collections.abc import Iterator

import regex

from ang_bocere.lang.references import LINE, PAGE

# Words that open a folio or page mark, as in [f. 12r].
PAGE_WORDS = "f ff fo fol folio p pp pg page col".split()

_PAGE = rf"(?i:{'|'.join(PAGE_WORDS)})\.?\ ?[0-9]{{1,4}}\ ?[rvab]{{0,2}}"
PAGE_MARK = rf"[\[({{|/]{{1,2}}(?:{_PAGE}|[0-9]{{1,4}}[rvab]{{1,2}})[\])}}|/]{{1,2}}|\{{[0-9]{{1,4}}\}}"
NOTE_MARK = r"[⁰¹²³⁴-⁹]++|(?<=[^\s\[])\[[0-9]{1,3}\]"
NUMBER_MARK = r"\[[0-9]{1,5}\]|\([0-9]{1,5}\)|[0-9]{1,5}(?:[.:][0-9]{1,4}[a-z]?){1,4}+:?(?=\s)"

_SPACE = r"[^\S\r\n]"
_NEWLINE = r"(?:\r\n|\r(?!\n)|\n)"
# A 7 after a hyphen is "and", as in `norð- 7 suðdæl`, unless the line before is numbered 6.
_MARGIN = rf"""(?:
    {PAGE_MARK} | \[[0-9]{{1,5}}\] | \([0-9]{{1,5}}\)
  | (?: (?!7\s) | (?<=(?m:^){_SPACE}*6\s[^\n]*\n{_SPACE}*) ) [0-9]{{1,5}}+(?=\s)
)"""
EMPTY_LINE = rf"{_NEWLINE}{_SPACE}*{_NEWLINE}"
_PRINTED_LINE = r"[^\r\n]{1,120}"
# An empty line is only spacing if another stands one printed line before it or after it.
_SPACING = rf"""
    (?: (?<={EMPTY_LINE}{_PRINTED_LINE}{_NEWLINE}{_SPACE}*) | (?={_NEWLINE}{_PRINTED_LINE}{EMPTY_LINE}\s*\S) )
    {_NEWLINE} {_SPACE}*+ (?=(?:{_MARGIN}{_SPACE}*+)?\p{{Ll}})
"""
# What stands between the halves of a word that is broken at the end of a line, after the hyphen.
LINE_BREAK = rf"""
    {_SPACE}*+ (?:{_MARGIN}{_SPACE}*+)? {_NEWLINE} {_SPACE}*+
    (?:{_SPACING})?
    (?: {_MARGIN} {_SPACE}*+ (?:{_NEWLINE}{_SPACE}*+)? ){{0,2}}
"""

_INNER_MARK = regex.compile(rf"(?P<page>{PAGE_MARK})|(?<=[-‐‑¬\u00ad\s])[0-9]{{1,5}}+(?=\s)|[\[(][0-9]{{1,5}}[\])]")
_NUMBER = regex.compile(r"[0-9](?:[0-9a-z.:]*[0-9a-z])?")
_INSIDE_A_WORD = regex.compile(rf"[\r\n](?=[^\r\n]*+(?<!\s)\Z)|(?<=[\p{{L}}\p{{M}}]-?)(?:{PAGE_MARK})\p{{Ll}}")


def read_mark(mark: str) -> str:
    """The number in a mark: `12r` of `[f. 12r]`, and `1` of `¹`."""
    number = _NUMBER.search(unicodedata.normalize("NFKC", mark).replace(" ", ""))
    return number[0] if number else ""


def unbreak(token: str) -> str:
    """A word without the line break, the line number or the page mark that interrupts it."""
    if token.isalpha() or not _INSIDE_A_WORD.search(token):
        return token
    return "".join(_INNER_MARK.sub("", token).split())


def inner_marks(token: str) -> Iterator[tuple[int, str, str]]:
    """The offset in the token, the kind and the number of each mark that `unbreak` takes out."""
    if _INSIDE_A_WORD.search(token):
        for mark in _INNER_MARK.finditer(token):
            yield mark.start(), PAGE if mark["page"] else LINE, read_mark(mark[0])
