"""The stages of a run. Each stores its result in the work folder, and is skipped if that is there."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random

import torch
from torch import nn

from ang_bocere.formats.files import replacing
from ang_bocere.model.features import Featurizer
from ang_bocere.model.labels import Labels
from ang_bocere.scoring.evaluation import documents
from training.batches import Batcher
from training.corpus import Corpus, Passage, load_corpus
from training.examples import Example, collect_labels, gold_examples
from training.features import build_featurizer
from training.labelling import label, score_parsers
from training.networks import LanguageModel, Parser, Segmenter
from training.noise import Noiser
from training.recipe import Network, Recipe, Schedule
from training.segmenting import score_segmenters, windows
from training.silver import divide, load_examples, save_examples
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
        return replace(collect_labels(self.corpus.train), numeral_relations=self.recipe.data.numeral_relations)

    @cached_property
    def gold(self) -> list[Example]:
        return gold_examples(self.corpus.train, self.labels, self.corpus.spelling)

    @cached_property
    def batcher(self) -> Batcher:
        paths = {name: self.work / "features" / name for name in Featurizer.FILES}
        if not all(path.exists() for path in paths.values()):
            (self.work / "features").mkdir(parents=True, exist_ok=True)
            for name, content in build_featurizer(self.corpus, self.recipe).to_files().items():
                with replacing(paths[name]) as scratch:
                    scratch.write_bytes(content)
        return Batcher(Featurizer.from_files({name: path.read_bytes() for name, path in paths.items()}))

    @cached_property
    def pretrained(self) -> dict[str, torch.Tensor]:
        """The weights that the first parsers start from."""
        featurizer, schedule = self.batcher.featurizer, self.recipe.pretraining
        if not schedule:
            return {}
        self._seed("pretrained")
        shape = self.recipe.teachers or self.recipe.student
        model = LanguageModel(featurizer, self.recipe.embedding, shape, dropout=schedule.dropout)
        text = [Example.unlabelled(sentence) for passage in self.corpus.passages for sentence in passage]
        self._fit(model, "pretrained", schedule, lambda _: text + self.gold)
        return model.state_dict()

    def teacher(self, number: int) -> tuple[Parser, Segmenter]:
        """A large parser, and a segmenter that starts from all that the parser knows of syntax."""
        settings = self.recipe.teachers
        assert settings
        parser = self._parser(f"teacher-{number}", settings, self.pretrained, self.gold)
        settings = settings.model_copy(update={"epochs": settings.segmenter_epochs})
        sentences = [example.forms for example in self.gold]
        name = f"teacher-{number}-segmenter"
        return parser, self._segmenter(name, settings, parser, [sentences], warm_start=True)

    @cached_property
    def teachers(self) -> tuple[list[Parser], list[Segmenter]]:
        pairs = [self.teacher(number) for number in range(self.recipe.teachers.count if self.recipe.teachers else 0)]
        return [parser for parser, _ in pairs], [segmenter for _, segmenter in pairs]

    @cached_property
    def silver(self) -> list[Example]:
        if not self.recipe.teachers or not self.corpus.passages:
            return []
        path = self.work / "silver.npz"
        if not path.exists():
            parsers, segmenters = self.teachers
            sentences = divide(segmenters, self.batcher, self.corpus.passages)
            save_examples(label(parsers, self.batcher, sentences), path)
        return load_examples(path)

    @cached_property
    def student(self) -> Parser:
        settings = self.recipe.student
        start = self.teachers[0][0].embedder.state_dict(prefix="embedder.") if self.recipe.teachers else self.pretrained
        return self._parser("student", settings, start, self.silver + self.gold * settings.gold_repeats)

    @cached_property
    def segmenter(self) -> Segmenter:
        settings = self.recipe.segmenter
        gold, silver = ([example.forms for example in examples] for examples in (self.gold, self.silver))
        return self._segmenter("segmenter", settings, self.student, [silver, *[gold] * settings.gold_repeats])

    def score_parsers(self, *parsers: Parser) -> dict[str, float]:
        return score_parsers(parsers, self.batcher, self.labels, self.corpus.validation)

    def score_segmenters(self, *segmenters: Segmenter) -> dict[str, float]:
        plain_forms = self.corpus.spelling.plain_forms
        passages = [[plain_forms(sentence.forms) for sentence in part] for part in documents(self.corpus.validation)]
        return score_segmenters(segmenters, self.batcher, passages)

    def _parser(self, name: str, settings: Network, start: dict[str, torch.Tensor], examples: list[Example]) -> Parser:
        def epoch(random: Random) -> list[Example]:
            return Noiser(self.recipe.noise, random).each(examples)

        self._seed(name)
        parser = Parser(self.batcher.featurizer, self.labels, self.recipe.embedding, settings)
        parser.load_state_dict(start, strict=False)
        self._fit(parser, name, settings, epoch, self.score_parsers)
        return parser

    def _segmenter(
        self, name: str, settings: Network, parser: Parser, passages: list[Passage], *, warm_start: bool = False
    ) -> Segmenter:
        def epoch(random: Random) -> list[Example]:
            noiser = Noiser(self.recipe.noise, random)
            return [window for passage in passages for window in windows(passage, noiser, random)]

        self._seed(name)
        segmenter = Segmenter(copy.deepcopy(parser.embedder), settings)
        if warm_start:
            segmenter.encoder.load_state_dict(parser.encoder.state_dict())
        self._fit(segmenter, name, settings, epoch, self.score_segmenters)
        return segmenter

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
        path = self.work / f"{name}.safetensors"
        fit(
            network,
            examples=examples,
            batcher=self.batcher,
            schedule=schedule,
            seed=self.recipe.seed,
            path=path,
            validate=validate,
        )
