"""Names that the dictionary lacks: their one spelling, from the elements that they are made of, and what is no name."""

import tomllib
from functools import cache
from pathlib import Path

from ang_bocere.dictionary import Entry
from ang_bocere.dictionary.variants import unmark

MIN_FIRST = 2


def standard_name(nominative: str) -> str:
    """Byrhtnoð and Berhtnoð are both Beorhtnōð. A name is respelled only if it ends in a known element."""
    first, second = _elements("first"), _elements("second", "peoples")
    parts = [(nominative[:cut], _key(nominative[cut:])) for cut in range(MIN_FIRST, len(nominative))]
    known = [(head, second[tail]) for head, tail in parts if tail in second]
    if not known:
        return nominative.capitalize()
    head, tail = max(known, key=lambda part: _key(part[0]) in first)
    return (first.get(_key(head), head) + tail).capitalize()


def is_reverential(entry: Entry) -> bool:
    """Whether a capital on this word is likely a sign of reverence, as on Weard and Wuldorfæder."""
    return entry.word_class == "n" and entry.headword.lower().endswith(tuple(_table()["reverential"].split()))


@cache
def _table() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))


@cache
def _elements(*kinds: str) -> dict[str, str]:
    items = (item.partition(":") for kind in kinds for item in _table()[kind].split())
    return {
        _key(spelling): element
        for element, _, others in items
        for spelling in (element, *others.split(","))
        if spelling
    }


def _key(element: str) -> str:
    return unmark(element).replace("ie", "i").replace("y", "i")
