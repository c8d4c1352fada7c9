"""Look up floret vectors, which give every word a vector from its character n-grams."""

from dataclasses import dataclass

import numpy as np
from mmh3 import mmh3_x64_128_digest
from numpy.typing import NDArray

MIN_NGRAM = 3
MAX_NGRAM = 5
HASH_COUNT = 2
HASH_SEED = 2166136261


def hash_ngrams(words: list[str], table_rows: int) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """The table rows of all the words' n-grams, and how many of them each word has."""
    digests: list[bytes] = []
    counts = []
    for word in words:
        marked = f"<{word}>"
        ngrams = [marked] + [
            marked[start : start + size]
            for size in range(MIN_NGRAM, MAX_NGRAM + 1)
            for start in range(len(marked) - size + 1)
        ]
        digests += [mmh3_x64_128_digest(ngram.encode(), HASH_SEED) for ngram in ngrams]
        counts.append(len(ngrams) * HASH_COUNT)
    hashes = np.frombuffer(b"".join(digests), "<u4").reshape(-1, 4)[:, :HASH_COUNT]
    return (hashes % table_rows).ravel(), np.array(counts)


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
