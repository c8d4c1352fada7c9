"""Group sequences so that little of a padded batch is padding."""

from collections.abc import Iterator, Sequence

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
