"""Look up floret vectors, which give every word a vector from its character n-grams."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat
from operator import itemgetter

import numpy as np
from mmh3 import mmh3_x64_128_digest
from numpy.typing import NDArray

MIN_NGRAM = 3
MAX_NGRAM = 5
HASH_COUNT = 2
HASH_SEED = 2166136261


def hash_ngrams(words: list[str], table_rows: int) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """The table rows of all the words' n-grams, and how many of them each word has."""
    ngrams = [_ngrams_of(len(word) + 2)(f"<{word}>") for word in words]
    digests = map(mmh3_x64_128_digest, map(str.encode, chain.from_iterable(ngrams)), repeat(HASH_SEED))
    hashes = np.frombuffer(b"".join(digests), "<u4").reshape(-1, 4)[:, :HASH_COUNT]
    return (hashes % table_rows).ravel(), HASH_COUNT * np.array(list(map(len, ngrams)))


@cache
def _ngrams_of(length: int) -> Callable[[str], tuple[str, ...]]:
    """Cuts a marked word of this length into itself and its n-grams."""
    sizes = range(MIN_NGRAM, MAX_NGRAM + 1)
    return itemgetter(slice(None), *(slice(at, at + size) for size in sizes for at in range(length - size + 1)))


@dataclass
class SubwordVectors:
    """A floret table, `(rows, width)`. Lengths are normalised, so it needs no scale."""

    table: NDArray[np.int8]

    def __call__(self, words: list[str]) -> NDArray[np.float32]:
        """Unit vectors, `(words, width)`."""
        rows, sizes = hash_ngrams(words, len(self.table))
        # Words of one length have as many rows each, so that they can be summed as one block.
        starts = np.cumsum(sizes) - sizes
        sums = np.empty((len(words), self.table.shape[1]), np.float32)
        for size in set(sizes.tolist()):
            chosen = np.flatnonzero(sizes == size)
            block = rows[starts[chosen] + np.arange(size)[:, None]]
            sums[chosen] = self.table.take(block, axis=0).sum(axis=0, dtype=np.int16)
        return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1)
