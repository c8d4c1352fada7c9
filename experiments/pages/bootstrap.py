"""Scores with 95% intervals, from resampling the held-out documents (Efron 1979; Koehn 2004)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000
Samples = NDArray[np.float64]


@dataclass(frozen=True)
class Estimate:
    """Runs on one split share their resamples, so the interval of a difference is a paired one."""

    value: float
    samples: Samples

    @classmethod
    def of(cls, value: float, scores: Sequence[float], weights: Sequence[int]) -> "Estimate":
        """`value` is the score of all the documents, which their weighted mean matches closely but not exactly."""
        drawn = _resamples(len(scores)) * np.array(weights)
        return cls(value, value + drawn @ scores / drawn.sum(axis=1) - np.average(scores, weights=weights))

    @classmethod
    def combine(cls, statistic: Callable[..., Any], parts: Sequence["Estimate"]) -> "Estimate":
        """A NumPy statistic, such as `np.mean`, of several estimates."""
        return cls(float(statistic([part.value for part in parts])), statistic([p.samples for p in parts], axis=0))

    @property
    def interval(self) -> tuple[float, float]:
        low, high = np.percentile(self.samples, [2.5, 97.5])
        return float(low), float(high)

    @property
    def sign(self) -> int:
        """0 if the interval holds zero."""
        low, high = self.interval
        return (low > 0) - (high < 0)

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.samples - other.samples)

    def __format__(self, sign: str) -> str:
        """`f"{gap:+}"` shows signs."""
        value, low, high = (format(round(number, 1) + 0, f"{sign}.1f") for number in (self.value, *self.interval))
        return f"{value} [{low}, {high}]"


@cache
def _resamples(documents: int) -> NDArray[np.int64]:
    """How often each resample draws each document, `(resamples, documents)`."""
    # Unlike NumPy's, this generator gives the same numbers in every version.
    random = Random(0)
    draws = (random.choices(range(documents), k=documents) for _ in range(RESAMPLES))
    return np.array([np.bincount(draw, minlength=documents) for draw in draws])
