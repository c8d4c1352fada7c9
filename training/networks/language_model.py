"""The two-way language model that pretrains a parser."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ang_bocere.model.features import RESERVED_IDS, UNKNOWN, Featurizer
from training.data.batches import Batch
from training.networks.layers import Embedder, Encoder
from training.recipes.schema import Embedding, Shape


class LanguageModel(nn.Module):
    """Pretrains a parser's embedder and one-way layers to predict the next and the previous word.

    A word is predicted as its identity, if it is common, and as its last letters, which carry its inflection.
    """

    COMMON_WORDS = 8000
    # Rarer words are scored only where they occur (Grave et al. 2017), which nearly halves the time of a step.
    FREQUENCY_BANDS = (400, 2000)
    ENDING_LETTERS = 3
    BOTTLENECK = 128

    def __init__(self, featurizer: Featurizer, embedding: Embedding, parser: Shape, *, dropout: float) -> None:
        super().__init__()
        self.embedder = Embedder(featurizer, embedding, dropout=dropout)
        one_way = parser.model_copy(update={"depth": parser.one_way_depth})
        self.encoder = Encoder(embedding.width, one_way, dropout=dropout)
        self.bottlenecks = nn.ModuleList(nn.Linear(parser.hidden_width, self.BOTTLENECK) for _ in range(2))
        self.words = nn.AdaptiveLogSoftmaxWithLoss(self.BOTTLENECK, self.COMMON_WORDS, self.FREQUENCY_BANDS, 2.0)
        self.alphabet_size = len(featurizer.characters) + RESERVED_IDS
        self.letters = nn.Linear(self.BOTTLENECK, self.ENDING_LETTERS * self.alphabet_size)

    def loss(self, batch: Batch) -> Tensor:
        states = self.encoder.dropout(self.encoder(self.embedder.embed(batch), batch.lengths))
        rightward, leftward = states.chunk(2, dim=2)
        pairs = batch.mask[1:]
        hidden = torch.cat([self.bottlenecks[0](rightward[:-1][pairs]), self.bottlenecks[1](leftward[1:][pairs])])
        ids = batch.ids[torch.cat([batch.types[1:][pairs], batch.types[:-1][pairs]])]
        words = ids[:, 0].where(ids[:, 0] < self.COMMON_WORDS, UNKNOWN)
        letters = ids[:, -1 - self.ENDING_LETTERS : -1].flatten()
        letter_loss = cross_entropy(self.letters(hidden).reshape(-1, self.alphabet_size), letters, reduction="sum")
        with torch.autocast("cpu", enabled=False):
            word_loss = -self.words(hidden.float(), words).output.sum()
        return (word_loss + letter_loss / 2) / max(1, len(ids))
