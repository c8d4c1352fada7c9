"""Keep a parser's answers as they were while it learns something new."""

from itertools import accumulate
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


class Rehearsal:
    """A penalty: how far the parser's answers have moved from those of the `first`, as a KL divergence for each word.

    A model folder holds no text, so the sentences are drawn from its vocabulary (Robins 1995).
    """

    def __init__(self, parser: Parser, first: Parser, batcher: Batcher, seed: int) -> None:
        self._parser, self._batcher = parser, batcher
        self._first = first.eval().requires_grad_(False)
        self._random = Random(seed)
        self._words = batcher.featurizer.words
        self._totals = list(accumulate(1 / (rank + RANK_OFFSET) for rank in range(len(self._words))))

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
            # New labels come after the first parser's.
            chances = logits[layer].float().log_softmax(dim=2)[..., : target.shape[2]]
            total = total + layer.loss_weight * kl_div(chances, target.float().softmax(dim=2), reduction="sum")
        return total / batch.lengths.sum()

    def _sentence(self, length: int) -> Example:
        return Example.unlabelled(self._random.choices(self._words, cum_weights=self._totals, k=length))
