"""Keep a parser's answers as they were while it learns something new."""

from itertools import accumulate, pairwise
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import kl_div

from ang_bocere.ud.layers import HEAD
from training.data.batches import Batcher
from training.data.examples import Example
from training.networks.parser import Parser
from training.networks.trainer import mixed_precision

BATCH_TOKENS = 300
LENGTHS = range(5, 26)
# The commonest words are less common than Zipf's law has them (Mandelbrot 1953).
RANK_OFFSET = 3
COMMON_WORDS = 300
PAIR_SHARE = 0.25


class Rehearsal:
    """A penalty: how far the parser's answers have moved from those of the `first`, as a KL divergence for each word.

    A model folder holds no text, so the sentences are drawn from its vocabulary (Robins 1995). Among them stand
    pairs of common words from the `new` sentences: one *tō him* in the plural must not make every other one plural.
    """

    def __init__(self, parser: Parser, first: Parser, batcher: Batcher, new: list[list[str]], seed: int) -> None:
        self._parser, self._batcher = parser, batcher
        self._first = first.eval().requires_grad_(False)
        self._random = Random(seed)
        self._words = batcher.featurizer.words
        self._totals = list(accumulate(1 / (rank + RANK_OFFSET) for rank in range(len(self._words))))
        common = set(self._words[:COMMON_WORDS])
        self._pairs = [pair for norms in new for pair in pairwise(norms) if common.issuperset(pair)]

    def __call__(self) -> Tensor:
        length = self._random.choice(LENGTHS)
        batch = self._batcher([self._sentence(length) for _ in range(BATCH_TOKENS // length)])
        with mixed_precision():
            words = self._first.embedder.embed(batch)
            old, new = self._first(words, batch.lengths), self._parser.eval()(words, batch.lengths)
            heads = old[HEAD.name].argmax(dim=2).T
            targets, logits = self._first.logits(old, heads), self._parser.logits(new, heads)
        total = torch.zeros(())
        for layer, target in targets.items():
            # New labels come after the first parser's. They are left free, or the rehearsal would unlearn them.
            chances = logits[layer][..., : target.shape[2]].float().log_softmax(dim=2)
            total = total + layer.loss_weight * kl_div(chances, target.float().softmax(dim=2), reduction="sum")
        return total / batch.lengths.sum()

    def _sentence(self, length: int) -> Example:
        words: list[str] = []
        while len(words) < length:
            if self._pairs and self._random.random() < PAIR_SHARE:
                words += self._random.choice(self._pairs)
            else:
                words += self._random.choices(self._words, cum_weights=self._totals)
        return Example.unlabelled(words[:length])
