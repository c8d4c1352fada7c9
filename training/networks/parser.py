"""The joint tagger and parser, and its loss."""

from collections import Counter

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from ang_bocere.model.features import Featurizer
from ang_bocere.model.labels import AS_DEPENDENT, AS_HEAD, Labels
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, Layer
from training.data.batches import Batch
from training.data.examples import TASKS
from training.networks.layers import Embedder, Encoder, SequenceDropout
from training.recipes.schema import Embedding, Network

MAX_DISTANCE = 24
IMPOSSIBLE = -1e4

# The network's outputs by name. All are `(words, batch, ...)` but the arcs, `(batch, dependents, heads)`.
Scores = dict[str, Tensor]


class RelationScorer(nn.Module):
    """Scores the relations of an arc from the sum and the product of its ends, and from its length."""

    def __init__(self, width: int, relations: int) -> None:
        super().__init__()
        self.distances = nn.Embedding(2 * MAX_DISTANCE + 1, width)
        nn.init.zeros_(self.distances.weight)
        self.output = nn.Linear(2 * width, relations)

    def forward(self, dependents: Tensor, heads: Tensor, distances: Tensor) -> Tensor:
        summed = leaky_relu(dependents + heads + self.distances(_distance_ids(distances)), 0.1)
        return self.output(torch.cat([summed, dependents * heads], dim=-1))


class Parser(nn.Module):
    """A joint tagger and biaffine parser (Dozat and Manning 2017). A root is its own head."""

    def __init__(self, featurizer: Featurizer, labels: Labels, embedding: Embedding, settings: Network) -> None:
        super().__init__()
        width = settings.head_width
        self.embedder = Embedder(featurizer, embedding, dropout=settings.dropout)
        self.encoder = Encoder(embedding.width, settings, dropout=settings.dropout)
        self.dropout = SequenceDropout(settings.dropout)
        self._roles = [2 * width, width, width, width, width]
        self.projection: nn.Module = nn.Linear(self.encoder.width + embedding.width, sum(self._roles))
        self.labels = labels
        self._plain_tags = [layer for layer in labels.layers if layer not in (FEATS, HEAD, DEPREL)]
        for layer in self._plain_tags:
            self.add_module(layer.name, nn.Linear(2 * width, len(labels.of(layer))))
        self.bundles = nn.Linear(2 * width, len(labels.feats))
        self._membership = _feature_membership(labels.feats)
        self.features = nn.Linear(2 * width, self._membership.shape[1], bias=False)
        self.biaffine = nn.Linear(width, width)
        self.arc_distances = nn.Embedding(2 * MAX_DISTANCE + 1, 1)
        for weight in (self.biaffine.weight, self.arc_distances.weight, self.bundles.weight):
            nn.init.zeros_(weight)
        self.relations = RelationScorer(width, len(labels.deprel))

    def forward(self, words: Tensor, lengths: Tensor) -> Scores:
        states = torch.cat([self.encoder(words, lengths), words], dim=2)
        roles = self.dropout(leaky_relu(self.projection(self.dropout(states)), 0.1))
        tags, dependents, heads, as_dependent, as_head = roles.split(self._roles, dim=2)

        # A bundle's score is its own plus those of its features, so rare bundles share in what is learnt.
        bundle_weights = self.bundles.weight + self._membership @ self.features.weight
        feats = tags @ bundle_weights.T + self.bundles.bias

        positions = torch.arange(words.shape[0])
        arcs = self.biaffine(dependents).transpose(0, 1) @ heads.permute(1, 2, 0)
        arcs = arcs.float() + self.arc_distances(_distance_ids(positions - positions[:, None]))[..., 0]
        arcs = arcs + (positions >= lengths[:, None, None]) * IMPOSSIBLE
        scores = {FEATS.name: feats, HEAD.name: arcs, AS_DEPENDENT: as_dependent, AS_HEAD: as_head}
        scores |= {layer.name: self.get_submodule(layer.name)(tags) for layer in self._plain_tags}
        return {name: scores[name] for name in self.labels.outputs}

    def logits(self, scores: Scores, heads: Tensor) -> dict[Layer, Tensor]:
        """Each layer's logits, `(words, batch, answers)`. The relations are those to `heads`, `(words, batch)`."""
        chosen = scores[AS_HEAD].gather(0, heads[..., None].expand_as(scores[AS_HEAD]))
        relations = self.relations(scores[AS_DEPENDENT], chosen, heads - torch.arange(len(heads))[:, None])
        scores = scores | {HEAD.name: scores[HEAD.name].transpose(0, 1), DEPREL.name: relations}
        return {layer: scores[layer.name] for layer in self.labels.layers}

    def loss(self, batch: Batch) -> Tensor:
        scores = self(self.embedder.embed(batch), batch.lengths)
        total = torch.zeros(())
        for layer, logits in self.logits(scores, batch.answers[:, :, TASKS[HEAD], 0]).items():
            chosen = logits.float().log_softmax(dim=2).gather(2, batch.answers[:, :, TASKS[layer]])
            total = total - layer.loss_weight * (chosen * batch.weights[:, :, TASKS[layer]]).sum()
        return total / batch.lengths.sum()


def _distance_ids(distances: Tensor) -> Tensor:
    return distances.clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE


def _feature_membership(bundles: list[str]) -> Tensor:
    """`(bundles, features)`. Features come in order of first use, so that new bundles only add columns."""
    features = Counter(feature for bundle in bundles for feature in bundle.split("|"))
    return torch.tensor([[feature in bundle.split("|") for feature in features] for bundle in bundles]).float()
