"""What is learnt from text alone: the vocabulary, the word vectors and the language model.

It depends on no label and no dictionary, so it outlasts changes to both.
"""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ang_bocere.model import vectors
from ang_bocere.model.features import Featurizer
from ang_bocere.model.traits import Traits
from training.data.batches import Batcher
from training.data.caching import Store
from training.data.corpus import Corpus
from training.data.examples import Example
from training.data.fingerprints import digest
from training.networks import language_model
from training.networks.parser import Parser
from training.recipes.schema import Recipe, Vectors
from training.stages import features
from training.stages.fitting import Fitter
from training.stages.warm_start import WarmStart, import_vectors


class Groundwork:
    def __init__(self, recipe: Recipe, corpus: Corpus, store: Store, start: WarmStart) -> None:
        self._recipe = recipe
        self._store = store
        self._start = start
        self._spelling = corpus.spelling
        self._text = corpus.unlabelled(recipe.data)

    @cached_property
    def featurizer(self) -> Featurizer:
        """It has no traits, unless it is that of the model that the recipe starts from."""
        stored = Featurizer.from_files({name: (self._vocabulary / name).read_bytes() for name in Featurizer.FILES})
        return replace(stored, spelling=self._spelling)

    @cached_property
    def fingerprint(self) -> str:
        return digest([self._vocabulary.name, self._pretrained[1].name if self._pretrained else None])

    def prepare(self, parser: Parser) -> None:
        """Give a new parser the language model's weights, or those of the model that the recipe starts from."""
        if self._start.model:
            self._start.model.copy_into(parser)
        elif self._pretrained:
            model, _ = self._pretrained
            parser.embedder.load_without_traits(model.embedder.state_dict())
            parser.encoder.load_state_dict(model.encoder.state_dict(), strict=False)

    @cached_property
    def _vocabulary(self) -> Path:
        recipe, spelling, start = self._recipe, self._spelling, self._start

        def build(folder: Path) -> None:
            words, characters = features.collect_vocabulary(self._text, recipe.embedding.words)
            if start.model:
                featurizer = start.model.extend(spelling, words, characters)
            else:
                table = start.vectors(spelling, recipe.vectors or Vectors())
                table = table or features.train_vectors(self._text, recipe.vectors, recipe.seed)
                featurizer = Featurizer(spelling, words, characters, table, Traits.none())
            for name, content in featurizer.to_files().items():
                (folder / name).write_bytes(content)

        inputs = [recipe.seed, recipe.vectors, recipe.embedding.words, start.fingerprint(), self._text]
        return self._store.stage("vocabulary", inputs, build, code=[features, vectors, import_vectors])

    @cached_property
    def _pretrained(self) -> tuple[language_model.LanguageModel, Path] | None:
        recipe, schedule = self._recipe, self._recipe.pretraining
        if not schedule:
            return None
        basis = [self._vocabulary.name, recipe.embedding, behaviour(self.featurizer)]
        fitter = Fitter(self._store, Batcher(self.featurizer), basis, recipe.seed)
        fitter.seed("pretrained", schedule)
        shape = recipe.teachers or recipe.student
        model = language_model.LanguageModel(self.featurizer, recipe.embedding, shape, dropout=schedule.dropout)
        text = list(map(Example.unlabelled, self._text))
        inputs = [shape.hidden_width, shape.one_way_depth]
        return model, fitter.fit(model, "pretrained", schedule, lambda _: text, inputs=inputs, code=[language_model])


def behaviour(featurizer: Featurizer) -> str:
    """A fingerprint of what a featurizer makes of its vocabulary, whatever code it takes for that."""
    return digest([array.tobytes() for array in featurizer(["Aa", *featurizer.words])])
