"""The layers that score arcs and their relations, and the one that reads a first tree."""

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from training.networks.layers import Encoder, SequenceDropout
from training.recipes.schema import Network, Shape

MAX_DISTANCE = 24
IMPOSSIBLE = -1e4


def score_arcs(dependents: Tensor, heads: Tensor, distances: nn.Embedding, lengths: Tensor) -> Tensor:
    """`(batch, dependents, heads)`: the product of the ends, `(words, batch, width)`, plus a score for the length."""
    positions = torch.arange(dependents.shape[0])
    arcs = dependents.transpose(0, 1) @ heads.permute(1, 2, 0)
    arcs = arcs.float() + distances(_distance_ids(positions - positions[:, None]))[..., 0]
    return arcs + (positions >= lengths[:, None, None]) * IMPOSSIBLE


def distance_table(width: int) -> nn.Embedding:
    table = nn.Embedding(2 * MAX_DISTANCE + 1, width)
    nn.init.zeros_(table.weight)
    return table


class RelationScorer(nn.Module):
    """Scores the relations of an arc from the sum and the product of its ends, and from its length."""

    def __init__(self, width: int, relations: int) -> None:
        super().__init__()
        self.distances = distance_table(width)
        self.output = nn.Linear(2 * width, relations)

    def forward(self, dependents: Tensor, heads: Tensor, distances: Tensor) -> Tensor:
        summed = leaky_relu(dependents + heads + self.distances(_distance_ids(distances)), 0.1)
        return self.output(torch.cat([summed, dependents * heads], dim=-1))


class TreeReader(nn.Module):
    """Drafts a tree, and tells each word of its likely head, dependents and siblings (Ji, Wu and Lan 2019).

    What is scored after it can then heed agreement, and whether a verb already has its subject.
    """

    def __init__(self, width: int, settings: Network) -> None:
        super().__init__()
        self.dropout = SequenceDropout(settings.dropout)
        self.projection = nn.Linear(width, 4 * settings.head_width)
        self.biaffine = nn.Linear(settings.head_width, settings.head_width)
        nn.init.zeros_(self.biaffine.weight)
        self.distances = distance_table(1)
        one_layer = Shape(hidden_width=width // 2, depth=1)
        self.encoder = Encoder(width + 3 * settings.head_width, one_layer, dropout=settings.dropout)

    def forward(self, states: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """The new states, and the draft's arcs."""
        roles = leaky_relu(self.projection(self.dropout(states)), 0.1)
        dependents, heads, downward, upward = roles.chunk(4, dim=2)
        arcs = score_arcs(self.biaffine(self.dropout(dependents)), self.dropout(heads), self.distances, lengths)
        positions = torch.arange(states.shape[0])
        chances = arcs.softmax(dim=2) * ((positions < lengths[:, None])[..., None] & (positions != positions[:, None]))
        downward, upward = downward.transpose(0, 1), upward.transpose(0, 1)
        of_dependents = chances.mT @ upward
        messages = torch.cat([chances @ downward, of_dependents, chances @ of_dependents - upward], dim=2)
        read = torch.cat([states, messages.tanh().transpose(0, 1)], dim=2)
        return states + self.encoder(read, lengths), arcs


def _distance_ids(distances: Tensor) -> Tensor:
    return distances.clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
