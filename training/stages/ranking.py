"""Fit the weights of a lemmatiser's linear model."""

from typing import NamedTuple

import torch

from ang_bocere.model.scores import NONE_OF_THESE
from training.networks.convex import minimise

REGULARISATION = 0.3


class Evidence(dict[str, float]):
    """A score whose weights are not yet known: how often each counts."""

    def __add__(self, other: "Evidence") -> "Evidence":
        total = Evidence(self)
        for name, value in other.items():
            total[name] = total.get(name, 0) + value
        return total

    def __mul__(self, factor: float) -> "Evidence":
        return Evidence({name: value * factor for name, value in self.items()} if factor else {})


class UnknownWeights(dict[str, Evidence]):
    """Makes a ranker return its features, so that training and inference run the same code."""

    def __missing__(self, name: str) -> Evidence:
        return Evidence({name: 1})


class Case(NamedTuple):
    """A word's candidates, which of them are right, and how much the word counts."""

    candidates: list[Evidence]
    are_right: list[bool]
    weight: float


def fit_weights(cases: list[Case]) -> dict[str, float]:
    """Conditional logistic regression. Where no candidate is right, the answer is "none of these"."""
    if not cases:
        return {}
    rows = [evidence for case in cases for evidence in (*case.candidates, Evidence({NONE_OF_THESE: 1}))]
    is_right = torch.tensor([right for case in cases for right in (*case.are_right, not any(case.are_right))])
    numbers = {name: number for number, name in enumerate(sorted({name for evidence in rows for name in evidence}))}
    columns = torch.tensor([numbers[name] for evidence in rows for name in evidence])
    values = torch.tensor([value for evidence in rows for value in evidence.values()], dtype=torch.double)
    row_of_value = torch.repeat_interleave(torch.tensor(list(map(len, rows))))
    case_of_row = torch.repeat_interleave(torch.tensor([len(case.candidates) + 1 for case in cases]))
    counts = torch.tensor([case.weight for case in cases])
    weights = torch.zeros(len(numbers), dtype=torch.double, requires_grad=True)

    def sums(terms: torch.Tensor, groups: torch.Tensor, size: int) -> torch.Tensor:
        return torch.zeros(size, dtype=torch.double).index_add(0, groups, terms)

    def loss() -> torch.Tensor:
        odds = sums(weights.index_select(0, columns) * values, row_of_value, len(rows)).exp()
        surprise = sums(odds, case_of_row, len(cases)).log() - sums(odds * is_right, case_of_row, len(cases)).log()
        return (counts * surprise).sum() + REGULARISATION * weights.square().sum()

    minimise(loss, weights)
    return {name: round(weight, 4) for name, weight in zip(numbers, weights.tolist(), strict=True)}
