"""What a token looks like in a printed edition."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import regex

from ang_bocere.lang.blanks import BLANK_CHARACTER
from ang_bocere.lang.marks import LINE_BREAK, NOTE_MARK, NUMBER_MARK, PAGE_MARK
from ang_bocere.lang.spelling import Spelling

SPELLING = Spelling.from_toml(Path(__file__).with_name("spelling.toml"))

# Editors set these off with a raised dot, as in for·dōn.
PREFIXES = "a ā á æt be bi for ful ge ġe ȝe ᵹe mis of ofer on oþ oð to tō þurh ðurh un under wiþ wið ymb".split()
# After a joined "and" sign these make one word with it, as in 7swarode.
AND_COMPOUNDS = "swar swær swer wyrd weard werd wlit git gyt giet lang long sac leof lyf".split()

# HTML's entities for letters.
_ENTITY = (
    r"&(?:[A-Za-z]{1,2}(?:acute|grave|circ|macr|uml|lig|ogon|dot|tilde|cedil|slash|ring|breve|caron|strok)"
    r"|thorn|THORN|eth|ETH|\#x?[0-9a-fA-F]{2,5});"
)
# A private-use character is a scribe's letter form, unless the spelling table makes it a mark.
_MARKS = "".join(char for char, plain in SPELLING.table["letters"].items() if not plain.isalpha())
# A 3 is yogh where a g could stand.
_YOGH = r"""(?:
    (?<=[\p{L}\p{M}])3{1,2}+(?=\p{Ll}) | (?<=[aeiouyæāēīōūȳǣáéíóúýrlnc\p{M}])3(?![0-9\p{L}])
  | (?<![0-9])3(?=e|[aiouyæāēīōūȳǣáéíóúýrln]\p{Ll})(?!rd)
)"""
# U+FFFD stands where a program has lost a letter.
_LETTERS = rf"""(?:
    [\p{{L}}\p{{M}}\ufffd]++ | (?![{regex.escape(_MARKS)}])\p{{Co}} | (?=[&+\[])(?:\L<escapes>|{_ENTITY}) | (?=3){_YOGH}
)"""
_BRACKET = r"[\[\]<>⟨⟩〈〉⸢⸣⌈⌉⟦⟧]"
_GAP = r"[\[(<][.…]{1,40}+[\])>]"
_BRACKETS = rf"(?:(?={_BRACKET})(?!\L<escapes>|{PAGE_MARK}|{_GAP}).)"
_JOINT = rf"""(?:
      [-‐‑¬\u00ad] {LINE_BREAK}
    | (?:-?(?:{PAGE_MARK})|{_GAP})(?=\p{{Ll}})
    | (?:{_BRACKETS} | -(?!-) | [‐‑\p{{Cf}}])++
    | [()|]
)"""
_SUPPLIED = rf"\({_LETTERS}++\)"
_WORD = rf"""
    (?: [7⁊](?=\L<compounds>) | (?i:\L<prefixes>)·(?=\p{{Ll}}) | (?i:[gġȝᵹ]e)\.(?=\p{{Ll}})
      | \$ | {_BRACKETS}{{1,3}}+ | {_SUPPLIED} | (?:\.{{3,40}}+|…)(?<![^\s.…][.…]+) )?
    {_LETTERS} (?: {_LETTERS} | {_SUPPLIED} | {_JOINT}{_LETTERS} )*+
    (?: \.{{3,}}+(?!\p{{L}}) | … )?+ (?:{_BRACKETS}(?![0-9]))*+ \p{{M}}*+
"""

_NAMES: dict[str, Any] = {
    "escapes": list(SPELLING.escapes),
    "prefixes": PREFIXES,
    "compounds": AND_COMPOUNDS,
}


def stored_spelling(table: Mapping[str, Any]) -> Spelling:
    """A model's spelling. An earlier copy of the Old English table gains the entries that were added since."""
    is_old_english = table.get("variants") == SPELLING.table["variants"]
    if not is_old_english:
        return Spelling(table)
    sections = {name: new | table.get(name, {}) for name, new in SPELLING.table.items() if isinstance(new, dict)}
    merged = {**table, **sections}
    # One object has one cache, so a form is normalised once for the tokenizer, the networks and the lemmatiser.
    return SPELLING if merged == SPELLING.table else Spelling(merged)


def compile_pattern(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.VERBOSE, ignore_unused=True, **_NAMES)


# Each match is a token and the single space that may follow it, as spaCy stores them.
TOKEN = rf"""(
    \p{{L}}++(?=[,;:]|\.?\s)                    # most tokens, found without the cost of the other cases
  | {BLANK_CHARACTER}++
  | (?: {PAGE_MARK} | {NOTE_MARK} | {NUMBER_MARK}
      | (?<![\p{{L}}\p{{M}}.])[.·](?i:[ivxlcdmuj]{{1,16}}+)[.·]
    ) \p{{M}}*+
  | {_WORD}
  | (?: [0-9]++ | &\#?\w{{2,8}};(?<=&(?:amp|quot|apos|[lg]t|\w\wquo|\wdash|middot|hellip|nbsp);)
      | {_GAP} | \.{{2,}}+ | -{{2,}}+ | \*++ | (?s:.)
    ) \p{{M}}*+
)(\ ?)"""
