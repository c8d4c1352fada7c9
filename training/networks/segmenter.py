"""The network that finds where sentences start."""

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from training.data.batches import Batch
from training.networks.layers import Embedder, Encoder, SequenceDropout
from training.recipes.schema import Network


class Segmenter(nn.Module):
    """Scores each word of running text as the start of a sentence. It reads a parser's word vectors."""

    def __init__(self, embedder: Embedder, settings: Network) -> None:
        super().__init__()
        self.embedder = embedder.requires_grad_(False)
        self.encoder = Encoder(embedder.width, settings, dropout=settings.dropout)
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
