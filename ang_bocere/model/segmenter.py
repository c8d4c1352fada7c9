"""Find where sentences start."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.batching import padded_batches
from ang_bocere.model.embedding import CLOSING_MARK, MARK, Words
from ang_bocere.model.graphs import Graph

# What the caller knows about a word, in spaCy's terms.
STARTS, UNDECIDED, CONTINUES = 1, 0, -1

WINDOW = 224
CONTEXT = 24
MAX_SENTENCE_WORDS = 200
# Only a sentence that must be cut somewhere starts at a word with this score.
LAST_RESORT = -100


class Splitter:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def __call__(self, words: Words, given: NDArray[np.int64], is_joined: NDArray[np.bool_]) -> NDArray[np.int64]:
        """The positions of the first words.

        `given` is obeyed, and must open with `STARTS`. `is_joined` marks the words with no space before them.
        """
        is_start = given == STARTS
        is_open = given == UNDECIDED
        if not is_open.any():
            return np.flatnonzero(is_start)
        scores = self._score(words, np.flatnonzero(is_start))
        _place_around_marks(scores, words.kinds, is_joined & ~is_start, is_start)
        scores[~is_open] = -np.inf
        is_start |= scores > 0
        _merge_wordless(is_start, is_open, words.kinds < MARK)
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


def _place_around_marks(
    scores: NDArray[np.float32], kinds: NDArray[np.int64], is_joined: NDArray[np.bool_], is_start: NDArray[np.bool_]
) -> None:
    """Move a break to after a closing mark, or to before an opening one. Spacing tells which a quote is."""
    joins_next = np.append(is_joined[1:], False)
    is_opening = (kinds == MARK) & ~is_joined & joins_next
    is_closing = (kinds == CLOSING_MARK) | ((kinds == MARK) & is_joined)
    for position in np.flatnonzero(is_closing[:-1] & (kinds[:-1] == MARK) & ~is_start[:-1]):
        scores[position + 1] = max(scores[position : position + 2])
    opening = np.flatnonzero(is_opening)
    scores[opening] = np.maximum(scores[opening], scores[opening + 1])
    scores[opening + 1] = scores[is_closing] = LAST_RESORT


def _merge_wordless(is_start: NDArray[np.bool_], is_open: NDArray[np.bool_], is_word: NDArray[np.bool_]) -> None:
    """Join a sentence of nothing but marks to the one before it, or else to the one after it."""
    starts = np.flatnonzero(is_start)
    for index in np.flatnonzero(~np.logical_or.reduceat(is_word, starts)):
        undone = next((start for start in starts[index : index + 2] if is_open[start] and is_start[start]), None)
        if undone is not None:
            is_start[undone] = False
