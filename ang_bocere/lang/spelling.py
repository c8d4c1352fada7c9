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

GAP = "…"
_MARKS = regex.compile(r"[\p{M}\p{Cf}\s]+")
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}]")
_NOT_ALPHANUMERIC = regex.compile(r"[^\p{L}\p{N}]+")
_DOUBLED = re.compile(r"(.)(?=\1)")
_POINTED_NUMERAL = regex.compile(r"[.·]([ivxlcdmuj]+)[.·]", regex.IGNORECASE)
_GAP = regex.compile(r"[\[(<]?(?:[.·]{2,}|[.…*]*[…*][.…*]*+)[\])>]?")


def is_punctuation(norm: str) -> bool:
    # Most tokens are plain words, which need no pattern.
    return not norm.isalpha() and not _ALPHANUMERIC.search(norm)


class Spelling:
    """Map printed forms to what the network sees. `lang/spelling.toml` explains the table."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self.table = dict(table)
        self._escapes: dict[str, str] = table.get("escapes", {})
        self._escape = regex.compile(r"\L<names>", names=list(self._escapes) or ["(?!)"])
        self._words: dict[str, str] = table.get("words", {})
        self._letters = str.maketrans(table.get("letters", {}))
        self._in_context = [(re.compile(old), new) for old, new in table.get("in_context", ())]
        self._signs: dict[str, str] = table.get("digit_signs", {})
        self._numeral_before = frozenset(table.get("numeral_before", ()))
        self._variants = [(re.compile(old), new) for old, new in table.get("variants", ())]
        self._vowels = re.compile(f"[{table.get('vowels', 'aeiouy')}]+")
        self.optional_prefix: str = table.get("optional_prefix", "")
        self.plain = lru_cache(maxsize=2**16)(self._plain)

    @classmethod
    def from_toml(cls, path: Path) -> "Spelling":
        return cls(tomllib.loads(path.read_text(encoding="utf-8")))

    def __reduce__(self) -> tuple[type["Spelling"], tuple[dict[str, Any]]]:
        return type(self), (self.table,)

    def _plain(self, form: str) -> str:
        """The form in plain letters, with its capitals: no escapes, marks, brackets or hyphens."""
        form = self._words.get(form, form)
        if not form.isalpha():
            form = html.unescape(self._escape.sub(lambda match: self._escapes[match[0]], form))
            if _GAP.fullmatch(form):
                return GAP
            if numeral := _POINTED_NUMERAL.fullmatch(form):
                return numeral[1].upper().replace("U", "V").replace("J", "I")
            if len(form) > 1 and form[0] in self._signs and form[1:].isalpha():
                form = self._signs[form[0]] + form[1:]
        # Letters go first so that a table can keep one that has a mark, and again for the bare letters.
        letters = form.translate(self._letters)
        if not letters.isascii():
            letters = _MARKS.sub("", unicodedata.normalize("NFD", letters)).translate(self._letters)
            letters = unicodedata.normalize("NFC", letters)
        if not letters.isalpha() and not is_punctuation(letters):
            letters = _NOT_ALPHANUMERIC.sub("", letters)
        for pattern, replacement in self._in_context:
            letters = pattern.sub(replacement, letters)
        return self._words.get(letters, letters) or form

    def fold(self, form: str) -> str:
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
