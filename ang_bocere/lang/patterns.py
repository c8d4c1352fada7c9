"""What a token looks like in a printed edition."""

from pathlib import Path
from typing import Any

import regex

from ang_bocere.lang.blanks import BLANK_CHARACTER
from ang_bocere.lang.spelling import Spelling

SPELLING = Spelling.from_toml(Path(__file__).with_name("spelling.toml"))

# Editors set these off with a raised dot, as in for·dōn.
PREFIXES = "a ā á æt be bi for ful ge ġe ȝe ᵹe mis of ofer on oþ oð to tō þurh ðurh un under wiþ wið ymb".split()
# After a joined "and" sign these make one word with it, as in 7swarode.
AND_COMPOUNDS = "swar swær swer wyrd weard werd wlit git gyt giet lang long sac leof lyf".split()
# Words that open a folio or page mark, as in [f. 12r].
PAGE_WORDS = "f ff fo fol folio p pp pg page col".split()

# HTML's entities for letters.
_ENTITY = (
    r"&(?:[A-Za-z]{1,2}(?:acute|grave|circ|macr|uml|lig|ogon|dot|tilde|cedil|slash|ring|breve|caron|strok)"
    r"|thorn|THORN|eth|ETH|\#x?[0-9a-fA-F]{2,5});"
)
# A private-use character is a scribe's letter form, unless the spelling table makes it a mark.
_MARKS = "".join(char for char, plain in SPELLING.table["letters"].items() if not plain.isalpha())
_LETTERS = rf"(?:[\p{{L}}\p{{M}}]++|(?![{regex.escape(_MARKS)}])\p{{Co}}|(?=[&+])(?:\L<escapes>|{_ENTITY}))"
_BRACKETS = r"[\[\]<>⟨⟩〈〉⸢⸣⌈⌉⟦⟧]"
_JOINT = rf"""(?:
      [-‐‑¬\u00ad] [^\S\r\n]*+ (?:\r\n?|\n) [^\S\r\n]*+   # a word broken at the end of a line
    | (?:{_BRACKETS} | [-‐‑\p{{Cf}}])++
    | [()|]
)"""
_SUPPLIED = rf"\({_LETTERS}++\)"
_WORD = rf"""
    (?: [7⁊](?=\L<compounds>) | (?i:\L<prefixes>)·(?=\p{{Ll}}) | (?i:[gġȝᵹ]e)\.(?=\p{{Ll}})
      | \$ | {_BRACKETS}{{1,3}}+ | {_SUPPLIED} | (?:\.{{3,40}}+|…)(?<![^\s.…][.…]+) )?
    {_LETTERS} (?: {_LETTERS} | {_SUPPLIED} | {_JOINT}{_LETTERS} )*+
    (?: \.{{3,}}+(?!\p{{L}}) | … )?+ (?:{_BRACKETS}(?![0-9]))*+ \p{{M}}*+
"""
_PAGE = r"(?i:\L<pages>)\.?\ ?[0-9]{1,4}\ ?[rvab]{0,2}"

PAGE_MARK = rf"[\[({{|/]{{1,2}}(?:{_PAGE}|[0-9]{{1,4}}[rvab]{{1,2}})[\])}}|/]{{1,2}}|\{{[0-9]{{1,4}}\}}"
NOTE_MARK = r"[⁰¹²³⁴-⁹]++|(?<=[^\s\[])\[[0-9]{1,3}\]"
NUMBER_MARK = r"\[[0-9]{1,5}\]|\([0-9]{1,5}\)|[0-9]{1,5}(?:[.:][0-9]{1,4}[a-z]?){1,4}+:?(?=\s)"

_NAMES: dict[str, Any] = {
    "escapes": list(SPELLING.table["escapes"]),
    "prefixes": PREFIXES,
    "compounds": AND_COMPOUNDS,
    "pages": PAGE_WORDS,
}


def compile_pattern(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.VERBOSE, ignore_unused=True, **_NAMES)


# Each match is a token and the single space that may follow it, as spaCy stores them.
TOKEN = compile_pattern(
    rf"""(
      \p{{L}}++(?=[,;:]|\.?\s)                    # most tokens, found without the cost of the other cases
    | {BLANK_CHARACTER}++
    | (?: {PAGE_MARK} | {NOTE_MARK} | {NUMBER_MARK}
        | (?<![\p{{L}}\p{{M}}.])[.·](?i:[ivxlcdmuj]{{1,16}}+)[.·]
      ) \p{{M}}*+
    | {_WORD}
    | (?: [0-9]++ | &\#?\w{{2,8}};(?<=&(?:amp|quot|apos|[lg]t|\w\wquo|\wdash|middot|hellip|nbsp);)
        | [\[(<][.…]{{1,40}}+[\])>] | \.{{2,}}+ | \*++ | (?s:.)
      ) \p{{M}}*+
    )(\ ?)"""
)
