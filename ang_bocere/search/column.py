"""A value for each of many things, stored so that a test runs once for each distinct value."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Positions = NDArray[np.int32]


@dataclass(frozen=True)
class Column:
    """`values[codes[i]]` is the value of thing `i`. A value may be listed twice, or belong to nothing."""

    values: list[str]
    codes: Positions

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Column":
        numbers: dict[str, int] = {}
        codes = np.fromiter((numbers.setdefault(cell, len(numbers)) for cell in cells), np.int32)
        return cls(list(numbers), codes)

    def map(self, function: Callable[[str], str]) -> "Column":
        return Column(list(map(function, self.values)), self.codes)

    def where(self, passes: Callable[[str], object]) -> Mask:
        return np.array([bool(passes(value)) for value in self.values], bool)[self.codes]

    def take(self, positions: Positions) -> list[str]:
        return np.array(self.values, object)[self.codes[positions]].tolist()

    def count(self, among: Mask) -> Counter[str]:
        numbers = np.bincount(self.codes[among])
        counts: Counter[str] = Counter()
        for code in np.flatnonzero(numbers).tolist():
            counts[self.values[code]] += int(numbers[code])
        return counts
