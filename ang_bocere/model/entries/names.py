"""One spelling for a name that the dictionary lacks, from the elements that Germanic names are made of."""

import tomllib
from functools import cache
from pathlib import Path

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


@cache
def _elements(*kinds: str) -> dict[str, str]:
    table = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
    items = (item.partition(":") for kind in kinds for item in table[kind].split())
    return {
        _key(spelling): element
        for element, _, others in items
        for spelling in (element, *others.split(","))
        if spelling
    }


def _key(element: str) -> str:
    return unmark(element).replace("ie", "i").replace("y", "i")
