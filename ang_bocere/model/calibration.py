"""Turn a model's scores into probabilities, and those into the chance of being right."""

from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

SMOOTHING = 1e-4
Probability = TypeVar("Probability", float, NDArray[Any])


def softmax(logits: NDArray[Any]) -> NDArray[np.float32]:
    # The floor spares `exp` its slow path for results that underflow.
    weights = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -50, dtype=np.float32))
    return weights / weights.sum(axis=1, keepdims=True)


def odds(probability: Probability) -> Probability:
    return (probability + SMOOTHING) / (1 - probability + SMOOTHING)


class Calibration(NamedTuple):
    """Platt scaling (Platt 1999), written in odds: `factor * odds ** power`."""

    power: float = 1.0
    factor: float = 1.0

    def __call__(self, probability: Probability) -> Probability:
        return 1 - 1 / (1 + self.factor * odds(probability) ** self.power)
