"""The stages of a run. Each is kept in the store, and is skipped if it is there."""

import copy
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from random import Random

from torch import nn

from ang_bocere.errors import InputError
from ang_bocere.model import trees
from ang_bocere.model.labels import Labels
from ang_bocere.scoring.evaluation import documents
from ang_bocere.ud.layers import HEAD
from training.data import noise
from training.data.batches import Batcher
from training.data.caching import Store
from training.data.clashes import find_clashes
from training.data.corpus import Corpus, FormLists
from training.data.examples import Example, gold_examples, without_syntax
from training.data.fingerprints import Code, digest
from training.data.inventories import collect_labels
from training.networks import parser as parser_code
from training.networks.parser import Parser
from training.networks.segmenter import Segmenter
from training.recipes.schema import Network, Recipe
from training.stages.fitting import Fitter
from training.stages.groundwork import Groundwork, behaviour
from training.stages.labelling import label, score_parsers
from training.stages.segmenting import score_segmenters, start_scores, windows
from training.stages.silver import divide, load_examples, save_examples
from training.stages.traits import collect_traits
from training.stages.warm_start import WarmStart


class Stages:
    """`folders` are where to look for a model that the recipe starts from."""

    def __init__(self, recipe: Recipe, corpus: Corpus, store: Store, folders: list[Path]) -> None:
        self._store = store
        self.start = WarmStart(recipe.start, folders)
        self.recipe = self.start.model.reshape(recipe) if self.start.model else recipe
        self.corpus = corpus
        self.splits = corpus.splits
        self.groundwork = Groundwork(self.recipe, corpus, store, self.start)
        self._folders: dict[nn.Module, str] = {}

    @cached_property
    def labels(self) -> Labels:
        empty = replace(
            Labels.empty(),
            numeral_relations=self.recipe.data.numeral_relations,
            neighbours=self.recipe.tag_neighbours,
            valid_trees=self.recipe.valid_trees,
        )
        labels = collect_labels(self.splits.train, self.corpus.spelling, empty)
        if labels.neighbours and not labels.upos_of:
            raise InputError("`tag_neighbours` limits UPOS, which the corpus lacks; give it a `tagset`")
        return replace(labels, clashes=find_clashes(self.splits.train)) if self.recipe.agreement else labels

    @cached_property
    def gold(self) -> list[Example]:
        return gold_examples(self.splits.repeated, self.labels, self.corpus.spelling)

    @cached_property
    def batcher(self) -> Batcher:
        featurizer = self.groundwork.featurizer
        if not self.start.model:
            featurizer = replace(featurizer, traits=collect_traits(self.corpus))
        return Batcher(featurizer)

    def teacher(self, number: int) -> tuple[Parser, Segmenter]:
        """A large parser, and a segmenter that starts from all that the parser knows of syntax."""
        settings = self.recipe.teachers
        assert settings
        parser = self._parser(f"teacher-{number}", settings, self.gold, self.groundwork.prepare)
        settings = settings.model_copy(update={"epochs": settings.segmenter_epochs})
        name = f"teacher-{number}-segmenter"
        return parser, self._segmenter(name, settings, parser, [self._gold_text], warm_start=True)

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

        inputs = [[self._folders[network] for network in [*parsers, *segmenters]], self.corpus.passages]
        folder = self._store.stage("silver", inputs, build, code=[divide, start_scores, label, save_examples, trees])
        return load_examples(folder / "silver.npz")

    @cached_property
    def student(self) -> Parser:
        """The parser of the model."""
        if not (finishing := self.recipe.finishing):
            return self._distilled

        def from_distilled(student: Parser) -> None:
            student.load_state_dict(self._distilled.state_dict())

        settings = self.recipe.student.model_copy(update=finishing.model_dump(exclude={"crossing_weight"}))
        spelling, weight = self.corpus.spelling, finishing.crossing_weight
        gold = gold_examples(self.splits.repeated, self.labels, spelling, crossing_weight=weight)
        return self._parser("finishing", settings, gold, from_distilled, self._distilled)

    @cached_property
    def _distilled(self) -> Parser:
        def from_teacher(student: Parser) -> None:
            student.embedder.load_state_dict(self.teachers[0][0].embedder.state_dict())

        settings = self.recipe.student
        silver = self.silver if settings.silver_syntax else list(map(without_syntax, self.silver))
        prepare = from_teacher if self.recipe.teachers else self.groundwork.prepare
        return self._parser("student", settings, silver + self.gold * settings.gold_repeats, prepare)

    @cached_property
    def segmenter(self) -> Segmenter:
        settings = self.recipe.segmenter
        passages = [[example.forms for example in self.silver], *[self._gold_text] * settings.gold_repeats]
        return self._segmenter("segmenter", settings, self.student, passages)

    def score_parsers(self, *parsers: Parser) -> dict[str, float]:
        return score_parsers(parsers, self.batcher, self.labels, self.splits.validation)

    def score_segmenters(self, *segmenters: Segmenter) -> dict[str, float]:
        plain_forms = self.corpus.spelling.plain_forms
        passages = [[plain_forms(sentence.forms) for sentence in part] for part in documents(self.splits.validation)]
        return score_segmenters(segmenters, self.batcher, passages)

    @cached_property
    def _gold_text(self) -> FormLists:
        """A text that has only its names marked says nothing of where a treebank's sentences start."""
        return [self.corpus.spelling.plain_forms(s.forms) for s in self.splits.repeated if s.is_annotated]

    @cached_property
    def _fitter(self) -> Fitter:
        recipe, featurizer = self.recipe, self.batcher.featurizer
        features = [asdict(featurizer.traits), behaviour(featurizer)]
        basis = digest([self.groundwork.fingerprint, features, recipe.embedding, recipe.noise])
        return Fitter(self._store, self.batcher, basis, recipe.seed)

    def _parser(
        self, name: str, settings: Network, examples: list[Example], prepare: Callable[[Parser], None], *after: Parser
    ) -> Parser:
        """`after` is a parser whose weights `prepare` takes, if the examples do not show which."""

        def epoch(random: Random) -> list[Example]:
            return noise.Noiser(self.recipe.noise, random).each(examples)

        self._fitter.seed(name, settings)
        parser = Parser(self.batcher.featurizer, self.labels, self.recipe.embedding, settings)
        prepare(parser)
        inventories = [self.labels.of(layer) for layer in self.labels.layers if layer is not HEAD]
        inputs = [inventories, [[e.forms, e.answers.tobytes(), e.weights.tobytes()] for e in examples]]
        inputs += [[self._folders[earlier]] for earlier in after]
        code: list[Code] = [parser_code, noise, prepare]
        folder = self._fitter.fit(parser, name, settings, epoch, inputs=inputs, code=code, validate=self.score_parsers)
        self._folders[parser] = folder.name
        return parser

    def _segmenter(
        self, name: str, settings: Network, parser: Parser, passages: list[FormLists], *, warm_start: bool = False
    ) -> Segmenter:
        def epoch(random: Random) -> list[Example]:
            noiser = noise.Noiser(self.recipe.noise, random)
            return [window for passage in passages for window in windows(passage, noiser, random)]

        self._fitter.seed(name, settings)
        segmenter = Segmenter(copy.deepcopy(parser.embedder), settings)
        if warm_start:
            segmenter.encoder.load_state_dict(parser.encoder.state_dict())
        inputs = [self._folders[parser], passages]
        code: list[Code] = [Segmenter, noise, windows]
        folder = self._fitter.fit(
            segmenter, name, settings, epoch, inputs=inputs, code=code, validate=self.score_segmenters
        )
        self._folders[segmenter] = folder.name
        return segmenter
