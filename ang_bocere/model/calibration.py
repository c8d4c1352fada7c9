"""Turn a model's raw probabilities into the chance of being right."""

from typing import Any, NamedTuple, TypeVar

from numpy.typing import NDArray

SMOOTHING = 1e-4
Probability = TypeVar("Probability", float, NDArray[Any])


def odds(probability: Probability) -> Probability:
    return (probability + SMOOTHING) / (1 - probability + SMOOTHING)


class Calibration(NamedTuple):
    """Platt scaling (Platt 1999), written in odds: `factor * odds ** power`."""

    power: float = 1.0
    factor: float = 1.0

    def __call__(self, probability: Probability) -> Probability:
        return 1 - 1 / (1 + self.factor * odds(probability) ** self.power)
