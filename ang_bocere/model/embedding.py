"""Compute a vector once for each word type."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ang_bocere.lang.spelling import is_punctuation
from ang_bocere.model.features import Featurizer
from ang_bocere.model.graphs import Graph

MAX_CACHED_TYPES = 50_000
BATCH_TYPES = 128
NUMERAL = re.compile(r"\d+|[IVXLCDM]+")
WORD, NUMBER, MARK, CLOSING_MARK = range(4)
_CLOSING_MARKS = frozenset(".,;:?)")


@dataclass
class Words:
    """A sequence of words: `types` indexes `vectors`, and `kinds` tells numbers and marks from the rest."""

    vectors: NDArray[np.float32]
    types: NDArray[np.int64]
    kinds: NDArray[np.int64]

    def at(self, positions: NDArray[np.int64]) -> NDArray[np.float32]:
        return self.vectors.take(self.types[positions], axis=0)


class TypeEncoder:
    def __init__(self, featurizer: Featurizer, graph: Graph) -> None:
        self.featurizer = featurizer
        self._graph = graph
        self._cache: dict[str, tuple[NDArray[np.float32], int]] = {}

    def __call__(self, plain_forms: list[str]) -> Words:
        # A full cache is replaced and not emptied, as another thread may be reading it.
        if len(self._cache) > MAX_CACHED_TYPES:
            self._cache = {}
        cache = self._cache
        indices = {form: index for index, form in enumerate(dict.fromkeys(plain_forms))}
        new = [form for form in indices if form not in cache]
        for start in range(0, len(new), BATCH_TYPES):
            forms = new[start : start + BATCH_TYPES]
            # A lone row would take another kernel, whose sums differ in the last bit.
            (table,) = self._graph(*self.featurizer(forms * 2 if len(forms) == 1 else forms))
            cache.update(zip(forms, zip(table, map(_kind, forms), strict=False), strict=True))
        vectors, kinds = zip(*map(cache.__getitem__, indices), strict=True)
        types = np.fromiter(map(indices.__getitem__, plain_forms), np.int64, len(plain_forms))
        return Words(np.array(vectors), types, np.array(kinds)[types])


def _kind(form: str) -> int:
    if not is_punctuation(form):
        return NUMBER if NUMERAL.fullmatch(form) else WORD
    return CLOSING_MARK if form in _CLOSING_MARKS else MARK
