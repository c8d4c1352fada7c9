"""What is known of a run of words before the networks read it, and what they add."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.labels import Labels
from ang_bocere.model.rivals import no_rivals
from ang_bocere.ud.layers import LEARNT, Layer

FREE = -1
ANY_BUT_ROOT = -2


@dataclass
class Parse:
    """One answer a word in each layer. Labels index their inventories, and a head is a position; a root's is its own.

    A model that has learnt no trees makes each word a root, with a confidence of NaN.
    `upos_probabilities` is `(words, tags)`, and `rivals.py` explains the `rivals`.
    """

    answers: dict[Layer, NDArray[np.int64]]
    confidences: dict[Layer, NDArray[np.float64]]
    upos_probabilities: NDArray[np.float32]
    rivals: NDArray[np.int64]

    @classmethod
    def blank(cls, length: int, labels: Labels) -> "Parse":
        """Nothing is known. A caller may fill in answers, which then constrain the rest."""
        return cls(
            {layer: np.full(length, FREE) for layer in labels.layers},
            {layer: np.zeros(length) for layer in LEARNT if layer.confidence},
            np.zeros((length, len(labels.upos)), np.float32),
            no_rivals(length),
        )

    def __getitem__(self, layer: Layer) -> NDArray[np.int64]:
        return self.answers[layer]

    def settle(self, layer: Layer, places: NDArray[np.int64], best: NDArray[np.int64]) -> NDArray[np.int64]:
        """Give the free words among `places` their `best` answers, and return the answers of all."""
        given = self[layer][places]
        self[layer][places] = answers = np.where(given == FREE, best, given)
        return answers


class TagEvidence(Protocol):
    """What something beside the network, such as a dictionary, says of a run of words. It is added to the logits."""

    def upos(self, places: NDArray[np.int64], logits: NDArray[np.float32]) -> NDArray[np.float32]:
        """`(places, tags)`, as the logits are. They show which words are worth looking into."""

    def feats(
        self, places: NDArray[np.int64], upos: int, logits: NDArray[np.float32], tag_chances: NDArray[np.float32]
    ) -> NDArray[np.float32]:
        """For words with one tag, over its `Labels.bundles_of`. `tag_chances`, `(places, tags)`, are the network's."""
        return np.zeros_like(logits)

    def entities(self, places: NDArray[np.int64], upos: NDArray[np.int64]) -> NDArray[np.float32]:
        """`(places,)`: what each word gains by being part of a name, given its tag."""
        return np.zeros(len(places), np.float32)
