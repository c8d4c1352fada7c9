"""The layers that every network shares. Sequences are time-major: `(words, batch, width)`."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from ang_bocere.model.features import RESERVED_IDS, Capitals, Featurizer
from training.data.batches import Batch
from training.recipes.schema import Embedding, Shape

FILTER_LENGTH = 4
SHAPE_WIDTH = 16
# How much more often than other things the word, its letters, its vector and its traits are dropped.
CHANNEL_DROPOUT = (1.0, 0.4, 0.6, 0.4, 0.1)


class SequenceDropout(nn.Module):
    """Variational dropout: one mask for all the words of a sequence (Gal and Ghahramani 2016)."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, states: Tensor) -> Tensor:
        if not self.training or not self.rate:
            return states
        return states * nn.functional.dropout(torch.ones_like(states[:1]), self.rate)


class Embedder(nn.Module):
    """A vector in [-1, 1] for each word type, from its identity, letters, floret vector, traits and shape."""

    def __init__(self, featurizer: Featurizer, settings: Embedding, *, dropout: float) -> None:
        super().__init__()
        self.width = settings.width
        self.words = nn.Embedding(len(featurizer.words) + RESERVED_IDS, settings.word_width)
        self.characters = nn.Embedding(len(featurizer.characters) + RESERVED_IDS, settings.character_width)
        self.shapes = nn.Embedding(len(Capitals), SHAPE_WIDTH)
        nn.init.normal_(self.words.weight, std=0.3)
        window_width = FILTER_LENGTH * settings.character_width
        self.filters = nn.Linear(window_width, settings.filters)
        self.vector_width = featurizer.vectors.table.shape[1]
        letters_width = settings.filters + window_width
        widths = [settings.word_width, letters_width, self.vector_width, featurizer.trait_width, SHAPE_WIDTH]
        self.projection = nn.Linear(sum(widths), settings.width)
        self._channel_of_column = torch.repeat_interleave(torch.tensor(widths))
        self._kept = 1 - dropout * torch.tensor(CHANNEL_DROPOUT)

    def forward(self, ids: Tensor, values: Tensor) -> Tensor:
        """`(types, width)` from the featurizer's output."""
        return self.projection(self._channels(ids, values)).tanh()

    def embed(self, batch: Batch) -> Tensor:
        """`(words, batch, width)`. In training, each token loses whole channels at random."""
        if not self.training:
            return self(batch.ids, batch.values)[batch.types]
        channels = nn.functional.embedding(batch.types, self._channels(batch.ids, batch.values))
        kept = (torch.rand(*batch.types.shape, len(self._kept)) < self._kept) / self._kept
        spread = nn.functional.one_hot(self._channel_of_column, len(self._kept)).T.float()
        return self.projection(channels * (kept @ spread)).tanh()

    def load_without_traits(self, weights: Mapping[str, Tensor]) -> None:
        """Take the weights of an embedder that had no dictionary. The traits start with no effect."""
        old = weights["projection.weight"]
        traits = torch.zeros(len(old), self.projection.in_features - old.shape[1])
        widened = torch.cat([old[:, :-SHAPE_WIDTH], traits, old[:, -SHAPE_WIDTH:]], dim=1)
        self.load_state_dict({**weights, "projection.weight": widened})

    def _channels(self, ids: Tensor, values: Tensor) -> Tensor:
        characters = self.characters(ids[:, 2:])
        shifted = [characters[:, start : start + 1 - FILTER_LENGTH or None] for start in range(FILTER_LENGTH)]
        windows = torch.cat(shifted, dim=2)
        letters = [self.filters(windows).max(dim=1).values.relu(), 0.5 * windows[:, -1]]
        vector = values[:, : self.vector_width] * self.vector_width**0.5
        traits = values[:, self.vector_width :]
        return torch.cat([self.words(ids[:, 0]), *letters, vector, traits, self.shapes(ids[:, 1])], dim=1)


class BiLstm(nn.Module):
    """Two plain padded LSTMs, which a CPU runs far quicker than a packed bidirectional one.

    With `apart`, each direction reads only its own half of the input.
    """

    def __init__(self, input_width: int, hidden_width: int, *, apart: bool) -> None:
        super().__init__()
        self.apart = apart
        width = input_width // 2 if apart else input_width
        self.rightward: nn.Module = nn.LSTM(width, hidden_width)
        self.leftward: nn.Module = nn.LSTM(width, hidden_width)

    def forward(self, states: Tensor, reversal: Tensor) -> Tensor:
        def reverse(sequence: Tensor) -> Tensor:
            return sequence.flatten(0, 1).index_select(0, reversal).reshape(sequence.shape)

        first, second = states.chunk(2, dim=2) if self.apart else (states, states)
        return torch.cat([self.rightward(first)[0], reverse(self.leftward(reverse(second))[0])], dim=2)


class Encoder(nn.Module):
    """A residual stack of BiLSTMs. The output of layer n lies in [-n, n]."""

    def __init__(self, input_width: int, shape: Shape, *, dropout: float) -> None:
        super().__init__()
        self.width = 2 * shape.hidden_width
        self.dropout = SequenceDropout(dropout)
        self.layers = nn.ModuleList(
            BiLstm(self.width if level else input_width, shape.hidden_width, apart=0 < level < shape.one_way_depth)
            for level in range(shape.depth)
        )

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        reversal = _reversal(words, lengths)
        states = self.layers[0](self.dropout(words), reversal)
        for layer in self.layers[1:]:
            states = states + layer(self.dropout(states), reversal)
        return states


def _reversal(words: Tensor, lengths: Tensor) -> Tensor:
    """Flat indices that reverse each sequence and leave its padding at the end."""
    positions = torch.arange(words.shape[0])[:, None]
    mirrored = torch.where(positions < lengths, lengths - 1 - positions, positions)
    return (mirrored * words.shape[1] + torch.arange(words.shape[1])).flatten()
