"""Group sequences so that little of a padded batch is padding."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

# A batch of this size keeps its states in the processor's cache.
BATCH_TOKENS = 768

# Tokens of padding that cost about as much as one more call of a network.
MAX_PADDING = 96


def group_by_length(lengths: Sequence[float], tokens: int) -> Iterator[list[int]]:
    """The indices of groups that hold at most `tokens` tokens once padded, or else one sequence."""
    group: list[int] = []
    total = 0.0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        total += lengths[index]
        padded = lengths[index] * (len(group) + 1)
        if group and (padded > tokens or padded - total > max(MAX_PADDING, total / 4)):
            yield group
            group, total = [], lengths[index]
        group.append(index)
    if group:
        yield group


def padded_batches(
    starts: NDArray[np.int64], lengths: NDArray[np.int64]
) -> Iterator[tuple[NDArray[np.int64], NDArray[np.bool_], list[int]]]:
    """Batch stretches of one long sequence.

    Yields the position of each cell and whether it is a word, both `(words, batch)`, and which stretches
    the columns are. Padding repeats a stretch's last position.
    """
    for group in group_by_length(lengths.tolist(), BATCH_TOKENS):
        sizes = lengths[group]
        steps = np.arange(sizes[-1])[:, None]
        yield starts[group] + np.minimum(steps, sizes - 1), steps < sizes, group
