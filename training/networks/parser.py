"""The networks and their losses: a language model, the joint tagger and parser, and the segmenter."""

from collections import Counter
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, leaky_relu

from ang_bocere.model.features import RESERVED_IDS, UNKNOWN, Featurizer
from ang_bocere.model.labels import Labels
from training.data.batches import Batch
from training.data.examples import Task
from training.networks.layers import Embedder, Encoder, SequenceDropout
from training.recipes.schema import Embedding, Network

MAX_DISTANCE = 24
IMPOSSIBLE = -1e4
TASK_WEIGHTS = {Task.UPOS: 1.0, Task.XPOS: 0.3, Task.FEATS: 1.0, Task.HEAD: 1.0, Task.DEPREL: 1.0}


def _encoder(input_width: int, settings: Network, *, depth: int, dropout: float) -> Encoder:
    return Encoder(
        input_width=input_width,
        hidden_width=settings.hidden_width,
        depth=depth,
        one_way_depth=settings.one_way_depth,
        dropout=dropout,
    )


class LanguageModel(nn.Module):
    """Pretrains a parser's embedder and one-way layers to predict the next and the previous word.

    A word is predicted as its identity, if it is common, and as its last letters, which carry its inflection.
    """

    COMMON_WORDS = 4000
    ENDING_LETTERS = 3
    BOTTLENECK = 128

    def __init__(self, featurizer: Featurizer, embedding: Embedding, parser: Network, *, dropout: float) -> None:
        super().__init__()
        self.embedder = Embedder(featurizer, embedding, dropout=dropout)
        self.encoder = _encoder(embedding.width, parser, depth=parser.one_way_depth, dropout=dropout)
        self.bottlenecks = nn.ModuleList(nn.Linear(parser.hidden_width, self.BOTTLENECK) for _ in range(2))
        self.words = nn.Linear(self.BOTTLENECK, self.COMMON_WORDS)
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
        # Autocast would widen the large table of word scores, which halves the speed.
        word_scores, letter_scores = self.words(hidden), self.letters(hidden).reshape(-1, self.alphabet_size)
        with torch.autocast("cpu", enabled=False):
            word_loss = cross_entropy(word_scores, words, reduction="none").float().sum()
        return (word_loss + cross_entropy(letter_scores, letters, reduction="sum") / 2) / max(1, len(ids))


class Scores(NamedTuple):
    """Logits, `(words, batch, labels)`; arcs, `(batch, dependents, heads)`; and each word in its two roles."""

    upos: Tensor
    xpos: Tensor
    feats: Tensor
    arcs: Tensor
    as_dependent: Tensor
    as_head: Tensor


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
        self.encoder = _encoder(embedding.width, settings, depth=settings.depth, dropout=settings.dropout)
        self.dropout = SequenceDropout(settings.dropout)
        self._roles = [2 * width, width, width, width, width]
        self.projection: nn.Module = nn.Linear(self.encoder.width + embedding.width, sum(self._roles))
        self.upos = nn.Linear(2 * width, len(labels.upos))
        self.xpos = nn.Linear(2 * width, len(labels.xpos))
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
        return Scores(self.upos(tags), self.xpos(tags), feats, arcs, as_dependent, as_head)

    def score_relations(self, scores: Scores, heads: Tensor) -> Tensor:
        """`(words, batch, relations)` for the given heads, `(words, batch)`."""
        chosen = scores.as_head.gather(0, heads[..., None].expand_as(scores.as_head))
        return self.relations(scores.as_dependent, chosen, heads - torch.arange(len(heads))[:, None])

    def loss(self, batch: Batch) -> Tensor:
        scores = self(self.embedder.embed(batch), batch.lengths)
        logits = {
            Task.UPOS: scores.upos,
            Task.XPOS: scores.xpos,
            Task.FEATS: scores.feats,
            Task.HEAD: scores.arcs.transpose(0, 1),
            Task.DEPREL: self.score_relations(scores, batch.answers[:, :, Task.HEAD, 0]),
        }
        total = torch.zeros(())
        for task, weight in TASK_WEIGHTS.items():
            chosen = logits[task].float().log_softmax(dim=2).gather(2, batch.answers[:, :, task])
            total = total - weight * (chosen * batch.weights[:, :, task]).sum()
        return total / batch.lengths.sum()


class Segmenter(nn.Module):
    """Scores each word of running text as the start of a sentence. It reads a parser's word vectors."""

    def __init__(self, embedder: Embedder, settings: Network) -> None:
        super().__init__()
        self.embedder = embedder.requires_grad_(False)
        self.encoder = _encoder(embedder.width, settings, depth=settings.depth, dropout=settings.dropout)
        self.output = nn.Sequential(
            SequenceDropout(settings.dropout),
            nn.Linear(self.encoder.width, settings.head_width),
            nn.LeakyReLU(0.1),
            nn.Linear(settings.head_width, 1),
        )

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        """Logits, `(words, batch)`."""
        return self.output(self.encoder(words, lengths))[..., 0]

    def loss(self, batch: Batch) -> Tensor:
        logits = self(self.embedder.embed(batch), batch.lengths)
        return binary_cross_entropy_with_logits(logits.float()[batch.mask], batch.weights[:, :, 0, 0][batch.mask])


def _distance_ids(distances: Tensor) -> Tensor:
    return distances.clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE


def _feature_membership(bundles: list[str]) -> Tensor:
    """`(bundles, features)`. Features come in order of first use, so that new bundles only add columns."""
    features = Counter(feature for bundle in bundles for feature in bundle.split("|"))
    return torch.tensor([[feature in bundle.split("|") for feature in features] for bundle in bundles]).float()
