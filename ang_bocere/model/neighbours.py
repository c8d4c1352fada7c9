"""Candidate tags for a word: its own in the training data, and those of the words with the nearest vectors."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.constraints import RULED_OUT
from ang_bocere.model.features import network_norm
from ang_bocere.model.labels import Labels
from ang_bocere.model.parse import TagEvidence
from ang_bocere.model.vectors import SubwordVectors

BATCH_TYPES = 256


@dataclass
class _Candidates(TagEvidence):
    """Which UPOS each word may have, `(words, tags)`."""

    is_allowed: NDArray[np.bool_]

    def upos(self, places: NDArray[np.int64], logits: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.float32(RULED_OUT) * ~self.is_allowed[places]


class CandidateTags:
    def __init__(self, labels: Labels, vectors: SubwordVectors) -> None:
        self._vectors = vectors
        self._known = vectors(list(labels.upos_of))
        self._has_tag = np.array([[tag in tags for tag in labels.upos] for tags in labels.upos_of.values()])
        # A word that was seen is its own nearest.
        self._count = min(labels.neighbours + 1, len(self._known))

    def __call__(self, plain_forms: list[str]) -> _Candidates:
        norms, types = np.unique(list(map(network_norm, plain_forms)), return_inverse=True)
        allowed = []
        for start in range(0, len(norms), BATCH_TYPES):
            similarities = self._vectors(norms[start : start + BATCH_TYPES].tolist()) @ self._known.T
            nearest = np.argpartition(-similarities, self._count - 1, axis=1)[:, : self._count]
            allowed.append(self._has_tag[nearest].any(axis=1))
        return _Candidates(np.concatenate(allowed)[types])
