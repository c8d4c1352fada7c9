"""Keys that see through the spelling of a dialect or a century."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

VOWELS = re.compile("[aeiouyæāēīōūȳǣ]+")
_UNMARKED = str.maketrans("āēīōūȳǣ", "aeiouyæ")


def unmark(word: str) -> str:
    """A word in the dictionary's spelling, in lower case and without length marks."""
    return word.lower().translate(_UNMARKED)


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace("V", "[aeiouæ]").replace("C", "[^aeiouæ]"))


class Variants:
    """`variants.toml` explains the table."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._near, self._levelled, self._consonants = (
            [(_compile(old), new) for old, new in table[name]] for name in ("near", "levelled", "consonants")
        )
        self._prefix = re.compile(table["prefix"])
        self._prefixes: dict[str, str] = table["prefixes"]
        self._vowels: dict[str, list[str]] = table["vowels"]
        self.key = lru_cache(maxsize=2**16)(self._key)
        self.level = lru_cache(maxsize=2**14)(self._level)

    def _key(self, stem: str) -> str:
        prefix = ""
        if match := self._prefix.match(stem):
            prefix, stem = match[0], stem[match.end() :]
            for old, new in self._prefixes.items():
                prefix = prefix.replace(old, new)
        for pattern, replacement in self._near:
            if pattern.search(stem):
                stem = pattern.sub(replacement, stem)
        return prefix + stem

    def _level(self, ending: str) -> str:
        for pattern, replacement in self._levelled:
            ending = pattern.sub(replacement, ending)
        return ending

    def respell(self, key: str) -> list[str]:
        """The keys that differ from this one by one change of dialect."""
        keys = [
            key[: match.start()] + vowel + key[match.end() :]
            for match in VOWELS.finditer(key)
            for vowel in self._vowels.get(match[0], ())
        ]
        for pattern, letters in self._consonants:
            if match := pattern.search(key):
                keys.append(key[: match.start()] + letters + key[match.end() :])
        return keys
