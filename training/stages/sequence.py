"""The stages of a run. Each is kept in the store, and is skipped if it is there."""

import copy
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file
from torch import nn

from ang_bocere.errors import InputError
from ang_bocere.model.features import Featurizer
from ang_bocere.model.labels import Labels
from ang_bocere.scoring.evaluation import documents
from ang_bocere.ud.conllu import format_conllu
from training.data.batches import Batcher
from training.data.caching import Store
from training.data.corpus import Corpus, FormLists
from training.data.examples import Example, gold_examples, without_syntax
from training.data.fingerprints import digest
from training.data.inventories import collect_labels
from training.data.noise import Noiser
from training.networks.parser import LanguageModel, Parser, Segmenter
from training.networks.trainer import WEIGHTS, fit
from training.recipes.schema import Network, Recipe, Schedule, Vectors
from training.stages.features import collect_traits, collect_vocabulary, train_vectors
from training.stages.labelling import label, score_parsers
from training.stages.segmenting import score_segmenters, windows
from training.stages.silver import divide, load_examples, save_examples
from training.stages.warm_start import WarmStart


class Stages:
    """`folders` are where to look for a model that the recipe starts from."""

    def __init__(self, recipe: Recipe, corpus: Corpus, store: Store, folders: list[Path]) -> None:
        self._store = store
        self.start = WarmStart(recipe.start, folders)
        self.recipe = self.start.model.reshape(recipe) if self.start.model else recipe
        self.corpus = corpus
        self.splits = corpus.splits
        self._unlabelled = corpus.unlabelled(recipe.data)

    @cached_property
    def labels(self) -> Labels:
        empty = Labels.empty()
        empty.numeral_relations, empty.neighbours = self.recipe.data.numeral_relations, self.recipe.tag_neighbours
        labels = collect_labels(self.splits.train, self.corpus.spelling, empty)
        if labels.neighbours and not labels.upos_of:
            raise InputError("`tag_neighbours` limits UPOS, which the corpus lacks; give it a `tagset`")
        return labels

    @cached_property
    def gold(self) -> list[Example]:
        examples = gold_examples(self.splits.train, self.labels, self.corpus.spelling)
        return [example for example, times in zip(examples, self.splits.repeats, strict=True) for _ in range(times)]

    @cached_property
    def _features(self) -> Path:
        recipe, spelling, dictionary = self.recipe, self.corpus.spelling, self.corpus.dictionary

        def build(folder: Path) -> None:
            words, characters = collect_vocabulary(self._unlabelled, recipe.embedding.words)
            if self.start.model:
                featurizer = self.start.model.extend(spelling, words, characters)
            else:
                vectors = self.start.vectors(spelling, recipe.vectors or Vectors())
                vectors = vectors or train_vectors(self._unlabelled, recipe.vectors, recipe.seed)
                featurizer = Featurizer(spelling, words, characters, vectors, collect_traits(dictionary, spelling))
            for name, content in featurizer.to_files().items():
                (folder / name).write_bytes(content)

        settings = [recipe.seed, recipe.vectors, recipe.embedding.words, self.start.fingerprint()]
        return self._store.stage("features", [settings, spelling.table, dictionary, self._unlabelled], build)

    @cached_property
    def batcher(self) -> Batcher:
        return Batcher(Featurizer.from_files({name: (self._features / name).read_bytes() for name in Featurizer.FILES}))

    @cached_property
    def pretrained(self) -> dict[str, torch.Tensor]:
        """The weights that the first parsers start from."""
        featurizer, schedule = self.batcher.featurizer, self.recipe.pretraining
        if not schedule:
            return {}
        self._seed("pretrained", schedule)
        shape = self.recipe.teachers or self.recipe.student
        model = LanguageModel(featurizer, self.recipe.embedding, shape, dropout=schedule.dropout)
        text = list(map(Example.unlabelled, self._unlabelled))
        self._fit(model, "pretrained", [shape.hidden_width, shape.one_way_depth], schedule, lambda _: text)
        return model.state_dict()

    def teacher(self, number: int) -> tuple[Parser, Segmenter]:
        """A large parser, and a segmenter that starts from all that the parser knows of syntax."""
        settings = self.recipe.teachers
        assert settings
        parser = self._parser(f"teacher-{number}", self._teaching, settings, self.pretrained, self.gold)
        settings = settings.model_copy(update={"epochs": settings.segmenter_epochs})
        sentences = [example.forms for example in self.gold]
        name = f"teacher-{number}-segmenter"
        return parser, self._segmenter(name, self._teaching, settings, parser, [sentences], warm_start=True)

    @cached_property
    def teachers(self) -> tuple[list[Parser], list[Segmenter]]:
        pairs = [self.teacher(number) for number in range(self.recipe.teachers.count if self.recipe.teachers else 0)]
        return [parser for parser, _ in pairs], [segmenter for _, segmenter in pairs]

    @cached_property
    def silver(self) -> list[Example]:
        if not self.recipe.teachers or not self.corpus.passages:
            return []
        parsers, segmenters = self.teachers

        def build(folder: Path) -> None:
            sentences = divide(segmenters, self.batcher, self.corpus.passages)
            save_examples(label(parsers, self.batcher, sentences), folder / "silver.npz")

        return load_examples(self._store.stage("silver", self._teaching, build) / "silver.npz")

    @cached_property
    def student(self) -> Parser:
        settings = self.recipe.student
        start = self.teachers[0][0].embedder.state_dict(prefix="embedder.") if self.recipe.teachers else self.pretrained
        silver = self.silver if settings.silver_syntax else list(map(without_syntax, self.silver))
        return self._parser("student", self._teaching, settings, start, silver + self.gold * settings.gold_repeats)

    @cached_property
    def segmenter(self) -> Segmenter:
        settings = self.recipe.segmenter
        gold, silver = ([example.forms for example in examples] for examples in (self.gold, self.silver))
        passages = [silver, *[gold] * settings.gold_repeats]
        return self._segmenter("segmenter", [self._teaching, self.recipe.student], settings, self.student, passages)

    def score_parsers(self, *parsers: Parser) -> dict[str, float]:
        return score_parsers(parsers, self.batcher, self.labels, self.splits.validation)

    def score_segmenters(self, *segmenters: Segmenter) -> dict[str, float]:
        plain_forms = self.corpus.spelling.plain_forms
        passages = [[plain_forms(sentence.forms) for sentence in part] for part in documents(self.splits.validation)]
        return score_segmenters(segmenters, self.batcher, passages)

    @cached_property
    def _teaching(self) -> str:
        """A fingerprint of all that comes before the student."""
        recipe, splits = self.recipe, self.splits
        sentences = [format_conllu(splits.train), splits.repeats, format_conllu(splits.validation)]
        settings = [recipe.embedding, recipe.pretraining, recipe.teachers, recipe.noise]
        return digest([self._features.name, settings, sentences, list(map(len, self.corpus.passages))])

    def _parser(
        self, name: str, inputs: object, settings: Network, start: dict[str, torch.Tensor], examples: list[Example]
    ) -> Parser:
        def epoch(random: Random) -> list[Example]:
            return Noiser(self.recipe.noise, random).each(examples)

        self._seed(name, settings)
        parser = Parser(self.batcher.featurizer, self.labels, self.recipe.embedding, settings)
        parser.load_state_dict(start, strict=False)
        if self.start.model:
            self.start.model.copy_into(parser)
        self._fit(parser, name, inputs, settings, epoch, self.score_parsers)
        return parser

    def _segmenter(
        self,
        name: str,
        inputs: object,
        settings: Network,
        parser: Parser,
        passages: list[FormLists],
        *,
        warm_start: bool = False,
    ) -> Segmenter:
        def epoch(random: Random) -> list[Example]:
            noiser = Noiser(self.recipe.noise, random)
            return [window for passage in passages for window in windows(passage, noiser, random)]

        self._seed(name, settings)
        segmenter = Segmenter(copy.deepcopy(parser.embedder), settings)
        if warm_start:
            segmenter.encoder.load_state_dict(parser.encoder.state_dict())
        self._fit(segmenter, name, inputs, settings, epoch, self.score_segmenters)
        return segmenter

    def _seed(self, name: str, schedule: Schedule) -> str:
        seed = f"{self.recipe.seed if schedule.seed is None else schedule.seed} {name}"
        torch.manual_seed(Random(seed).getrandbits(32))
        return seed

    def _fit(
        self,
        network: nn.Module,
        name: str,
        inputs: object,
        schedule: Schedule,
        examples: Callable[[Random], list[Example]],
        validate: Callable[..., dict[str, float]] | None = None,
    ) -> None:
        def build(folder: Path) -> None:
            seed = self._seed(name, schedule)
            fit(network, examples, self.batcher, schedule, seed=seed, folder=folder, validate=validate)

        folder = self._store.stage(name, [self._features.name, self.recipe.embedding, inputs, schedule], build)
        network.load_state_dict(load_file(folder / WEIGHTS))
        network.eval()
