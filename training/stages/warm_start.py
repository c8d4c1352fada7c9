"""Start from another model's weights, or from vectors that were trained elsewhere."""

from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
import pooch
import torch
from numpy.typing import NDArray
from spacy.language import Language
from torch import Tensor

import ang_bocere
from ang_bocere.components import find_analyser
from ang_bocere.components.loading import load_model
from ang_bocere.errors import InputError
from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.features import Featurizer, network_norm
from ang_bocere.model.vectors import SubwordVectors, hash_ngrams
from ang_bocere.ud.layers import LEARNT
from training.networks.checkpoint import load_checkpoint
from training.networks.convex import minimise
from training.networks.parser import Parser
from training.recipes.schema import Embedding, Network, Recipe, Shape, Source, Start, Vectors
from training.stages.features import to_eight_bits

RELEASED_NAME = "ang_bocere"
MAX_IMPORTED_WORDS = 50_000
# These layers have a row for each label, and a new corpus has labels of its own.
_LABEL_LAYERS = (*(f"{layer.name}." for layer in LEARNT), "bundles.", "features.", "relations.output.")


class WarmStart:
    """What a recipe's `start` names: the released model, or a path from one of `folders`."""

    def __init__(self, start: Start, folders: list[Path]) -> None:
        name = start.model or start.vectors
        self._path = name and _locate(name, folders)
        self._source = TrainedModel.load(self._path) if self._path and (start.model or self._path.is_dir()) else None
        self.model = self._source if start.model else None
        self.sources = self._source.sources if self._source else []

    def fingerprint(self) -> object:
        if self._source:
            return [bool(self.model), [weight.numpy().tobytes() for weight in self._source.weights.values()]]
        return self._path and pooch.file_hash(str(self._path))

    def vectors(self, spelling: Spelling, settings: Vectors) -> SubwordVectors | None:
        if self._source:
            return self._source.featurizer.vectors
        return import_vectors(self._path, spelling, settings) if self._path else None


@dataclass
class TrainedModel:
    nlp: Language
    featurizer: Featurizer
    weights: dict[str, Tensor]
    embedding: Embedding
    network: Network
    sources: list[Source]

    @classmethod
    def load(cls, folder: Path) -> "TrainedModel":
        checkpoint = load_checkpoint(folder)
        nlp = load_model(str(folder))
        sources = [Source(**source) for source in nlp.meta["sources"]]
        return cls(nlp, Featurizer.from_files(find_analyser(nlp).files), *checkpoint, sources)

    def reshape(self, recipe: Recipe) -> Recipe:
        """The recipe with this model's widths and depth."""
        student = recipe.student.model_copy(update=self.network.model_dump(include=set(Shape.model_fields)))
        return recipe.model_copy(update={"embedding": self.embedding, "student": student})

    def extend(self, spelling: Spelling, words: list[str], characters: list[str]) -> Featurizer:
        """Its featurizer, with new words and letters after its own."""
        old = self.featurizer
        words, characters = list(dict.fromkeys(old.words + words)), list(dict.fromkeys(old.characters + characters))
        return replace(old, spelling=spelling, words=words, characters=characters)

    def copy_into(self, parser: Parser) -> None:
        """The rows of new words and letters, and the label layers, stay as they were initialised."""
        for name, fresh in parser.state_dict().items():
            if not name.startswith(_LABEL_LAYERS):
                fresh[: len(self.weights[name])] = self.weights[name]


def _locate(path: Path, folders: list[Path]) -> Path:
    if str(path) == RELEASED_NAME:
        return ang_bocere.WEIGHTS
    found = next((folder / path for folder in folders if (folder / path).exists()), None)
    if not found:
        raise InputError(f"{folders[-1] / path}: is not there; give `start` a path from the recipe's folder")
    return found


def import_vectors(path: Path, spelling: Spelling, settings: Vectors) -> SubwordVectors:
    """Fit a subword table to word vectors, so that unseen words get one too (Zhao, Mudgal and Liang 2018)."""
    words, table = _read_vectors(path)
    # Such files list common words first, so the first spelling of a norm stands for it.
    rows_of_norms = {network_norm(spelling.plain(word)): row for row, word in reversed(list(enumerate(words)))}
    targets = torch.from_numpy(table)[list(rows_of_norms.values())]
    targets -= targets.mean(dim=0)
    targets = torch.nn.functional.normalize(
        targets @ torch.linalg.svd(targets, full_matrices=False).Vh[: settings.width].T
    )

    rows, counts = map(torch.from_numpy, hash_ngrams(list(rows_of_norms), settings.rows))
    subwords = torch.zeros(settings.rows, targets.shape[1], requires_grad=True)

    def loss() -> Tensor:
        sums = torch.nn.functional.embedding_bag(rows.long(), subwords, counts.cumsum(0) - counts, mode="sum")
        return (sums - targets).square().sum() + subwords.square().sum()

    minimise(loss, subwords, steps=40)
    return to_eight_bits(subwords.detach().numpy())


def _read_vectors(path: Path) -> tuple[list[str], NDArray[np.float32]]:
    """The first words of a file, which may be far too large to read whole."""
    try:
        with path.open(encoding="utf-8-sig") as stream:
            rows = [line.rstrip().split(" ") for line in islice(filter(str.strip, stream), MAX_IMPORTED_WORDS)]
        # word2vec's first line gives the size of the table, and GloVe has none.
        rows = rows[len(rows[0]) == 2 :]
        width = len(rows[0]) - 1
        table = np.array([row[1:] for row in rows], np.float32).reshape(-1, width)
    except (ValueError, IndexError):
        raise InputError(
            f"{path}: is not in word2vec's text format; give UTF-8 with a word and as many numbers on each line"
        ) from None
    return [row[0] for row in rows], table
