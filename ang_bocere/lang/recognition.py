"""Find the lines that are not Old English, which the model would analyse all the same."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import regex

from ang_bocere.lang.clues import (
    DOUBTFUL_WORDS,
    LATIN_TOO,
    MODERN_LETTERS,
    MODERN_WORDS,
    OLD_LETTERS,
    OLD_WORDS,
    SHARED_WORDS,
)
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.stop_words import STOP_WORDS

# Old English has a þ, ð or æ in every dozen characters. A line with one in this many needs no closer look.
CHARACTERS_PER_OLD_LETTER = 24
# With so many words in lower case, a line of Old English has function words.
WORDS_WITH_FUNCTION_WORDS = 15

_SURE_WORDS = MODERN_WORDS - DOUBTFUL_WORDS
_LINE = re.compile(r"[^\r\n\t\u2029]+")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\r\r|[\t\u2029]")
_WORD = regex.compile(r"(?:[\p{L}\p{M}]|[&+]\w{1,7};|\+(?=\w)|\[[=.')]\w{1,2}\])++|[⁊]")
_ENDS_IN_A_STOP = re.compile(r"""[.?!;:]["'”’)\]\s\d]*$""")


class Verdict(Enum):
    OLD = "Old English"
    FOREIGN = "another language"
    UNKNOWN = "too little to tell"


class _Line(NamedTuple):
    start: int
    end: int
    verdict: Verdict


def judge(line: str) -> Verdict:
    """The language of a line or a paragraph, by its words and their spelling."""
    if _has_old_letters(line):
        return Verdict.OLD
    words = _WORD.findall(line)
    # A name says nothing of the language around it.
    common = [word for word in words if not word[0].isupper() or _is_listed(word)]
    clues = [_clue(word) for word in common]
    old, modern = clues.count(Verdict.OLD), clues.count(Verdict.FOREIGN)
    sure = sum(word.lower() in _SURE_WORDS for word in common)
    if sure and modern > 2 * old and 4 * modern >= len(common):
        return Verdict.FOREIGN
    # Without a sure word, it takes a whole sentence in which nothing looks old.
    doubtful = sum(word.lower() in DOUBTFUL_WORDS for word in common)
    if not old and (modern > 1 or modern > doubtful) and 2 * modern >= len(common) and _is_sentence(line):
        return Verdict.FOREIGN
    if len(common) >= WORDS_WITH_FUNCTION_WORDS and _lacks_function_words(common):
        return Verdict.FOREIGN
    return Verdict.OLD if old > modern else Verdict.UNKNOWN


def find_foreign(text: str) -> list[tuple[int, int]]:
    """The start and end of each run of foreign lines within a paragraph. Tabs part columns, which are judged apart."""
    lines = [_Line(*match.span(), judge(match[0])) for match in _LINE.finditer(text) if not match[0].isspace()]
    if all(line.verdict is not Verdict.FOREIGN for line in lines):
        return []
    found = []
    for paragraph in _paragraphs(text, lines):
        for is_foreign, run in groupby(zip(paragraph, _settle(text, paragraph), strict=True), lambda pair: pair[1]):
            if is_foreign:
                members = [line for line, _ in run]
                found.append((members[0].start, members[-1].end))
    return found


def _has_old_letters(line: str) -> bool:
    return (line.count("þ") + line.count("ð") + line.count("æ")) > len(line) / CHARACTERS_PER_OLD_LETTER + 1


def _is_sentence(line: str) -> bool:
    return line.lstrip()[:1].isupper() and line.count(" ") > 1 and _ENDS_IN_A_STOP.search(line[-20:]) is not None


def _is_listed(word: str) -> bool:
    return word.lower() in MODERN_WORDS or SPELLING.fold(word) in STOP_WORDS


@lru_cache(maxsize=2**14)
def _clue(word: str) -> Verdict:
    if word.lower() in MODERN_WORDS:
        return Verdict.FOREIGN
    # Some editions and most keyboards have th and ae.
    norm = SPELLING.fold(word)
    respelt = norm.replace("th", "ð").replace("ae", "æ")
    if word.lower() in SHARED_WORDS:
        return Verdict.UNKNOWN
    if respelt in STOP_WORDS or respelt in OLD_WORDS or "ð" in norm or "æ" in norm:
        return Verdict.OLD
    if MODERN_LETTERS.search(norm):
        return Verdict.FOREIGN
    return Verdict.OLD if OLD_LETTERS.search(norm) else Verdict.UNKNOWN


def _lacks_function_words(words: list[str]) -> bool:
    norms = [SPELLING.fold(word).replace("th", "ð") for word in words if word not in LATIN_TOO]
    return not any("ð" in norm and norm in STOP_WORDS for norm in norms) and (
        12 * sum(norm in STOP_WORDS or "æ" in norm or "w" in norm for norm in norms) < len(norms)
    )


def _paragraphs(text: str, lines: list[_Line]) -> Iterator[list[_Line]]:
    paragraph: list[_Line] = []
    for line in lines:
        if paragraph and _PARAGRAPH_BREAK.search(text, paragraph[-1].end, line.start):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _settle(text: str, paragraph: list[_Line]) -> list[bool]:
    """Which lines are foreign. One that says too little goes with the foreign sentence that it is part of."""
    is_foreign = [line.verdict is Verdict.FOREIGN for line in paragraph]
    runs_on = [not _ENDS_IN_A_STOP.search(text[max(line.start, line.end - 20) : line.end]) for line in paragraph]
    has_old = any(line.verdict is Verdict.OLD for line in paragraph)
    for index in range(1, len(paragraph)):
        if paragraph[index].verdict is Verdict.UNKNOWN and is_foreign[index - 1] and runs_on[index - 1]:
            # Verse and its translation may take turns, line by line.
            is_foreign[index] = not has_old or (index > 1 and is_foreign[index - 2])
    for index in reversed(range(len(paragraph) - 1)):
        if paragraph[index].verdict is Verdict.UNKNOWN and is_foreign[index + 1] and runs_on[index] and not has_old:
            is_foreign[index] = True
    return is_foreign
