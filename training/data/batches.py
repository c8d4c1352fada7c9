"""Pad examples into tensors."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass
from random import Random
from typing import TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ang_bocere.model.batching import group_by_length
from ang_bocere.model.features import Featurizer
from training.data.examples import Example

Item = TypeVar("Item", bound=Sized)


@dataclass
class Batch:
    """Time-major tensors. `types`, `(words, batch)`, indexes the rows of `ids` and `values`."""

    ids: Tensor
    values: Tensor
    types: Tensor
    lengths: Tensor
    answers: Tensor
    weights: Tensor

    @property
    def mask(self) -> Tensor:
        """Which places hold a word, `(words, batch)`."""
        return torch.arange(len(self.types))[:, None] < self.lengths


class Batcher:
    """Turns examples into a `Batch`, and computes each form's features once."""

    def __init__(self, featurizer: Featurizer) -> None:
        self.featurizer = featurizer
        self._rows: dict[str, tuple[NDArray[np.int64], NDArray[np.float32]]] = {}

    def __call__(self, examples: Sequence[Example]) -> Batch:
        types: dict[str, int] = {}
        indices = [torch.tensor([types.setdefault(form, len(types)) for form in e.forms]) for e in examples]
        if new := [form for form in types if form not in self._rows]:
            self._rows.update(zip(new, zip(*self.featurizer(new), strict=True), strict=True))
        ids, values = zip(*(self._rows[form] for form in types), strict=True)
        return Batch(
            ids=torch.from_numpy(np.array(ids)),
            values=torch.from_numpy(np.array(values)),
            types=pad_sequence(indices),
            lengths=torch.tensor([len(example) for example in examples]),
            answers=pad_sequence([torch.from_numpy(example.answers) for example in examples]).long(),
            weights=pad_sequence([torch.from_numpy(example.weights) for example in examples]).float(),
        )


def shuffled_groups(examples: list[Item], tokens: int, random: Random) -> list[list[Item]]:
    """Groups of about one length and at most `tokens` padded tokens, in random order."""
    lengths = [len(example) * random.uniform(0.93, 1.07) for example in examples]
    groups = [[examples[index] for index in group] for group in group_by_length(lengths, tokens)]
    random.shuffle(groups)
    return groups
