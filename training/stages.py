"""The stages of a run. Each stores its result under `work/`, and is skipped if that is there."""

import hashlib
import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from random import Random

import torch
from torch import nn

from ang_bocere.model.features import Featurizer
from ang_bocere.model.labels import Labels
from training.batches import Batcher
from training.corpus import Corpus, load_corpus
from training.examples import Example, collect_labels, gold_examples
from training.features import build_featurizer
from training.labelling import score_parsers
from training.networks import LanguageModel, Parser
from training.noise import Noiser
from training.recipe import Network, Recipe, Schedule
from training.trainer import fit


class Stages:
    def __init__(self, recipe: Recipe, data: Path, work: Path) -> None:
        self.recipe = recipe
        self.data = data
        self.work = work

    @cached_property
    def corpus(self) -> Corpus:
        return load_corpus(self.recipe, self.data)

    @cached_property
    def labels(self) -> Labels:
        return collect_labels(self.corpus.train)

    @cached_property
    def gold(self) -> list[Example]:
        return gold_examples(self.corpus.train, self.labels, self.corpus.spelling)

    @cached_property
    def featurizer(self) -> Featurizer:
        folder = self.work / "features"
        if not folder.exists():
            write_folder(folder, build_featurizer(self.corpus, self.recipe).to_files())
        return Featurizer.from_files({path.name: path.read_bytes() for path in folder.iterdir()})

    @cached_property
    def batcher(self) -> Batcher:
        return Batcher(self.featurizer)

    @cached_property
    def language_model(self) -> LanguageModel | None:
        schedule = self.recipe.pretraining
        if not schedule:
            return None
        self._seed("pretrained")
        shape = self.recipe.teachers or self.recipe.student
        model = LanguageModel(self.featurizer, self.recipe.embedding, shape, dropout=schedule.dropout)
        text = [Example.unlabelled(sentence) for passage in self.corpus.passages for sentence in passage]
        self._fit(model, "pretrained", schedule, lambda _: text + self.gold)
        return model

    def _seed(self, name: str) -> None:
        torch.manual_seed(Random(f"{self.recipe.seed} {name}").getrandbits(32))

    def _fit(
        self,
        network: nn.Module,
        name: str,
        schedule: Schedule,
        examples: Callable[[Random], list[Example]],
        validate: Callable[..., dict[str, float]] | None = None,
    ) -> None:
        fit(
            network,
            examples=examples,
            batcher=self.batcher,
            schedule=schedule,
            seed=self.recipe.seed,
            path=self.work / f"{name}.safetensors",
            validate=validate,
        )
