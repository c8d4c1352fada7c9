"""The study's default pipeline, which has the components that `spacy init config` gives, on all of `gold` train."""

from pathlib import Path

from experiments.baselines.pipelines import MODEL
from training.data.caching import Store
from training.data.corpus import load_corpus
from training.data.inputs import Inputs
from training.recipes.schema import SpacyRecipe
from training.spacy_pipelines.commands import train_pipeline

STEPS = 1500
# Enough for a parser that draws whole trees. Speed depends on the architecture, and hardly on the weights.
STEPS_FOR_SPEED = 60


def build(data: Path, out: Path, steps: int = STEPS) -> None:
    # spaCy keeps the best of the models that it has scored, and scores first at step 0.
    settings = {"configs": "tok2vec.cfg", "max_steps": steps, "overrides": {"training.eval_frequency": steps // 5}}
    splits = {"train": "train.conllu", "validation": "validation.conllu"}
    recipe = SpacyRecipe.model_validate({"name": "baseline", "language": "ang", "data": splits, "spacy": settings})
    inputs, store = Inputs(recipe, data, out), Store(out / "work")
    train_pipeline(recipe, load_corpus(recipe, inputs, store), inputs, store, out / MODEL)
