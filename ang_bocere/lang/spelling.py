"""The one spelling normaliser. A language describes its conventions in a table."""

import html
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import regex

from ang_bocere.lang.marks import unbreak

GAP = "…"
MACRON, ACUTE, CIRCUMFLEX = "\u0304", "\u0301", "\u0302"
_MARKS = regex.compile(r"[\p{M}\p{Cf}\s]+")
_ALL_BUT_LENGTH = regex.compile(rf"(?:(?![{MACRON}{ACUTE}{CIRCUMFLEX}])[\p{{M}}\p{{Cf}}\s])+")
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}]")
_NOT_ALPHANUMERIC = regex.compile(r"[^\p{L}\p{N}\p{M}]+")
_LONG_RUN_OF_MARKS = regex.compile(r"(\p{M}{8})\p{M}++")
_LETTER = regex.compile(r"\p{L}")
_DIGIT = re.compile("[0-9]")
_LIGATURES = {"ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ"}
_DOUBLED = re.compile(r"(.)(?=\1)")
_POINTED_NUMERAL = regex.compile(r"[.·]([ivxlcdmuj]+)[.·]", regex.IGNORECASE)
_GAP = regex.compile(r"[\[(<]?(?:[.·]{2,}|[.…*]*[…*][.…*]*+)[\])>]?")


def is_punctuation(norm: str) -> bool:
    # Most tokens are plain words, which need no pattern.
    return not norm.isalpha() and not _ALPHANUMERIC.search(norm)


def _accent_codes(table: Mapping[str, Any]) -> dict[str, str]:
    """Each way to type a letter with an accent, such as `[=a]`, with the letter."""
    return {
        code.replace("x", letter): unicodedata.normalize("NFC", _LIGATURES.get(letter, letter) + accent)
        for code, (accent, letters) in table.get("accent_codes", {}).items()
        for letter in f"{letters} {letters.upper()}".split()
    }


class Spelling:
    """Map printed forms to what the network sees. `lang/spelling.toml` explains the table."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self.table = dict(table)
        self.escapes: dict[str, str] = table.get("escapes", {}) | _accent_codes(table)
        self._escape = regex.compile(r"\L<names>", names=list(self.escapes) or ["(?!)"])
        self._words: dict[str, str] = table.get("words", {})
        self._letters = str.maketrans(table.get("letters", {}) | table.get("runes", {}))
        self._digit_letters = str.maketrans(table.get("digit_letters", {}))
        self._in_context = [(re.compile(old), new) for old, new in table.get("in_context", ())]
        self._signs: dict[str, str] = table.get("digit_signs", {})
        self._numeral_before = frozenset(table.get("numeral_before", ()))
        self._variants = [(re.compile(old), new) for old, new in table.get("variants", ())]
        self._vowels = re.compile(f"[{table.get('vowels', 'aeiouy')}]+")
        self._stray_length = re.compile(f"(?<![{table.get('vowels', 'aeiouy')}{MACRON}{ACUTE}])[{MACRON}{ACUTE}]+")
        self.optional_prefix: str = table.get("optional_prefix", "")
        self.plain = lru_cache(maxsize=2**16)(self._plain)
        self.fold = lru_cache(maxsize=2**16)(self._fold)
        self.marked = lru_cache(maxsize=2**16)(self._marked)

    @classmethod
    def from_toml(cls, path: Path) -> "Spelling":
        return cls(tomllib.loads(path.read_text(encoding="utf-8")))

    def __reduce__(self) -> tuple[type["Spelling"], tuple[dict[str, Any]]]:
        return type(self), (self.table,)

    def _plain(self, form: str) -> str:
        """The form in plain letters, with its capitals: no escapes, marks, brackets or hyphens."""
        return self._normalise(form, _MARKS)

    def _marked(self, form: str) -> str:
        """The norm with the macrons and acutes of its vowels, in NFC. A circumflex counts as a macron."""
        letters = unicodedata.normalize("NFD", self._normalise(form, _ALL_BUT_LENGTH).lower())
        marked = self._stray_length.sub("", letters.replace(CIRCUMFLEX, MACRON))
        is_same_word = _MARKS.sub("", marked) == self.fold(form)
        return unicodedata.normalize("NFC", marked) if is_same_word else self.fold(form)

    def unescape(self, text: str) -> str:
        """Text with the letters that its escapes and entities stand for."""
        return html.unescape(self._escape.sub(lambda match: self.escapes[match[0]], text))

    def _normalise(self, form: str, unwanted: regex.Pattern[str]) -> str:
        form = self._words.get(form, form)
        if not form.isalpha():
            form = self.unescape(unbreak(form))
            if _GAP.fullmatch(form):
                return GAP
            if numeral := _POINTED_NUMERAL.fullmatch(form):
                return numeral[1].upper().replace("U", "V").replace("J", "I")
            if len(form) > 1 and form[0] in self._signs and form[1:].isalpha():
                form = self._signs[form[0]] + form[1:]
            if _LETTER.search(form) and not _DIGIT.search(spelt := form.translate(self._digit_letters)):
                form = spelt.upper() if form.isupper() else spelt
        # Letters go first so that a table can keep one that has a mark, and again for the bare letters.
        letters = form.translate(self._letters)
        if not letters.isascii():
            # Normalising sorts each run of marks, in quadratic time, so a long run is cut first.
            letters = unicodedata.normalize("NFD", _LONG_RUN_OF_MARKS.sub(r"\1", letters))
            letters = unicodedata.normalize("NFC", unwanted.sub("", letters).translate(self._letters))
        if not letters.isalpha() and not is_punctuation(letters):
            letters = _NOT_ALPHANUMERIC.sub("", letters)
        for pattern, replacement in self._in_context:
            letters = pattern.sub(replacement, letters)
        return self._words.get(letters, letters) or form

    def _fold(self, form: str) -> str:
        """The norm of a form: plain and in lower case."""
        return self.plain(form).lower()

    def plain_forms(self, forms: list[str]) -> list[str]:
        """Consecutive words as the network sees them."""
        return list(map(self.plain, self.resolve(forms)))

    def resolve(self, forms: list[str]) -> list[str]:
        """Spell out the digits that stand for a word, such as 7 for "and", unless they are numbers."""
        if not any(sign in forms for sign in self._signs):
            return forms
        return [
            self._signs[form] if form in self._signs and not self.follows_numeral(following) else form
            for form, following in zip(forms, [*forms[1:], "."], strict=True)
        ]

    def read_sign(self, form: str) -> str:
        """The word that a digit may stand for, or else the form itself."""
        return self._signs.get(form, form)

    def follows_numeral(self, form: str) -> bool:
        """Whether digits before this form are a number in the text itself, such as an annal's year."""
        return self.plain(form) in self._numeral_before

    def loosen(self, norm: str) -> str:
        """A key that the dialect and scribal variants of a norm share."""
        for pattern, replacement in self._variants:
            norm = pattern.sub(replacement, norm)
        return _DOUBLED.sub("", norm)

    def skeleton(self, key: str) -> str:
        """A key with its vowels blanked, which sees through ablaut and umlaut."""
        return self._vowels.sub("_", key)

    def unprefixed(self, key: str) -> str:
        """A key without the prefix that dictionaries ignore, such as ge-."""
        bare = key.removeprefix(self.optional_prefix)
        return bare if len(bare) > 1 else key
