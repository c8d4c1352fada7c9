"""Find where sentences start."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.batching import padded_batches
from ang_bocere.model.embedding import CLOSING_MARK, Words
from ang_bocere.model.graphs import Graph

# What the caller knows about a word, in spaCy's terms.
STARTS, UNDECIDED, CONTINUES = 1, 0, -1

WINDOW = 224
CONTEXT = 24
MAX_SENTENCE_WORDS = 200


class Segmenter:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def __call__(self, words: Words, given: NDArray[np.int64]) -> NDArray[np.int64]:
        """The positions of the first words. `given` is obeyed, and must open with `STARTS`."""
        is_start = given == STARTS
        is_open = given == UNDECIDED
        if not is_open.any():
            return np.flatnonzero(is_start)
        scores = self._score(words, np.flatnonzero(is_start))
        scores[words.kinds == CLOSING_MARK] -= 100
        scores[~is_open] = -np.inf
        is_start |= scores > 0
        starts = np.flatnonzero(is_start)
        ends = np.append(starts[1:], len(given))
        for index in np.flatnonzero(ends - starts > MAX_SENTENCE_WORDS):
            start = starts[index]
            while ends[index] - start > MAX_SENTENCE_WORDS:
                earliest = start + MAX_SENTENCE_WORDS // 8
                start = earliest + scores[earliest : start + MAX_SENTENCE_WORDS + 1].argmax()
                is_start[start] = is_open[start]
        return np.flatnonzero(is_start)

    def _score(self, words: Words, known_starts: NDArray[np.int64]) -> NDArray[np.float32]:
        """Read overlapping windows, which never cross a known start and so never depend on another text."""
        bounds = [*known_starts.tolist(), len(words.types)]
        windows = []
        for first, end in pairwise(bounds):
            count = -(-(end - first) // WINDOW)
            cuts = [first + (end - first) * part // count for part in range(count + 1)]
            windows += [(max(first, a - CONTEXT), a, b, min(end, b + CONTEXT)) for a, b in pairwise(cuts)]
        starts, core_starts, core_ends, ends = np.array(windows).T
        scores = np.empty(len(words.types), np.float32)
        for positions, is_word, group in padded_batches(starts, ends - starts):
            (logits,) = self._graph(words.at(positions), is_word.sum(axis=0))
            is_core = is_word & (positions >= core_starts[group]) & (positions < core_ends[group])
            scores[positions[is_core]] = logits[is_core]
        return scores
