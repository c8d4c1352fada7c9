"""The reading that comes second for a word. The lemmatiser weighs it, since it may belong to another entry."""

import numpy as np
from numpy.typing import NDArray

# A rival's probability is rounded to so many steps, so that tokens can share their lemma's record.
DOUBT_STEPS = 10
# The columns of an array of rivals: the tag, the features counted from 1 or else 0, and the probability in steps.
RIVAL_TAG, RIVAL_FEATS, DOUBT = range(3)

Indices = NDArray[np.int64]


def no_rivals(words: int) -> Indices:
    return np.zeros((words, 3), np.int64)


def rival_tags(chances: NDArray[np.float32], tags: Indices) -> Indices:
    """The likeliest tag but the chosen one. `chances` are `(words, tags)`."""
    others = chances * (np.arange(chances.shape[1]) != tags[:, None])
    return _rivals(others.argmax(axis=1), 0, others.max(axis=1))


def rival_numbers(chances: NDArray[np.float32], tag: int, bundles: Indices) -> Indices:
    """The likeliest features in the other number. A pronoun's entry hangs on it: him is a form of hē and of hīe.

    `chances` are `(words, bundles)`, and 0 for the bundles in a word's own number.
    """
    return _rivals(tag, bundles[chances.argmax(axis=1)] + 1, chances.sum(axis=1))


def stronger(first: Indices, second: Indices) -> Indices:
    return np.where(second[:, [DOUBT]] > first[:, [DOUBT]], second, first)


def _rivals(tags: Indices | int, feats: Indices | int, chances: NDArray[np.float32]) -> Indices:
    rivals = no_rivals(len(chances))
    rivals[:, RIVAL_TAG], rivals[:, RIVAL_FEATS], rivals[:, DOUBT] = tags, feats, (DOUBT_STEPS * chances).round()
    return rivals * (rivals[:, [DOUBT]] > 0)
