"""Follow a recipe from its data to a model folder and a result file."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import spacy

from ang_bocere.scoring.evaluation import evaluate
from training.data.caching import Store
from training.data.corpus import Corpus, load_corpus
from training.data.inputs import Inputs
from training.export.graphs import export_parser, export_segmenter
from training.export.packaging import assemble, calibrate, describe, keep_whole, refuse_to_replace, save_model
from training.export.performance import performance_meta
from training.networks.checkpoint import CHECKPOINT, save_checkpoint
from training.networks.trainer import use_one_thread
from training.recipes.schema import Recipe, SpacyRecipe
from training.runs.assessment import assess
from training.runs.report import write_report
from training.runs.results import Result, current_commit, finished_result, write_result
from training.spacy_pipelines.commands import train_pipeline
from training.stages.lemmas import train_lemmatizer
from training.stages.sequence import Stages

_CLAIM = ".bocere-run"


@dataclass(frozen=True)
class Run:
    """`home` is the recipe's folder and `out` the model's. `shared` holds the builtin data and the stages."""

    recipe: Recipe | SpacyRecipe
    home: Path
    out: Path
    shared: Path
    result: Path

    @classmethod
    def alone(cls, recipe: Recipe | SpacyRecipe, home: Path, out: Path) -> "Run":
        return cls(recipe, home, out, out, out / "result.json")

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.recipe, self.home, self.shared / "data")

    def finished(self) -> Result | None:
        return finished_result(self.result, self.recipe, self.inputs.hashes())


def carry_out(run: Run, *, jobs: int = 1) -> Result:
    """Write the model, its report and its result. Finished stages are not done again."""
    use_one_thread()
    if not (run.out / _CLAIM).exists():
        refuse_to_replace(run.out)
    store, hashes = Store(run.shared / "work"), run.inputs.hashes()
    corpus = load_corpus(run.recipe, run.inputs, store)
    run.out.mkdir(parents=True, exist_ok=True)
    (run.out / _CLAIM).touch()

    result: Result = {
        "recipe": run.recipe.model_dump(mode="json"),
        "commit": current_commit(),
        "seed": run.recipe.seed,
        "data_hashes": hashes,
        "sizes": corpus.splits.sizes() | {"text": {"sentences": len(corpus.text), "words": sum(map(len, corpus.text))}},
    }
    if isinstance(run.recipe, SpacyRecipe):
        train_pipeline(run.recipe, corpus, run.inputs, store, run.out)
    else:
        stages = _stages(run, corpus, store)
        if run.recipe.teachers and jobs > 1:
            with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
                list(pool.map(partial(_train_teacher, run), range(run.recipe.teachers.count)))
        result["validation"] = _package(run, stages)
        parsers, segmenters = stages.teachers
        result["ensemble"] = stages.score_parsers(*parsers) | stages.score_segmenters(*segmenters) if parsers else {}
    result["scores"] = assess(spacy.load(run.out), corpus, run.recipe.scoring)
    result |= store.account()
    write_report(result, corpus.splits, run.out)
    write_result(result, run.result)
    return result


def _stages(run: Run, corpus: Corpus, store: Store) -> Stages:
    assert isinstance(run.recipe, Recipe)
    # In an experiment, a run's neighbours are the other runs.
    neighbours = [] if run.out == run.shared else [run.out.parent]
    return Stages(run.recipe, corpus, store, [*neighbours, run.home])


def _train_teacher(run: Run, number: int) -> None:
    use_one_thread()
    store = Store(run.shared / "work")
    _stages(run, load_corpus(run.recipe, run.inputs, store), store).teacher(number)


def _package(run: Run, stages: Stages) -> dict[str, dict[str, float]]:
    """Write the model, and return its validation scores by protocol."""
    recipe, corpus, featurizer = stages.recipe, stages.corpus, stages.batcher.featurizer
    files = featurizer.to_files() | export_parser(stages.student, featurizer) | export_segmenter(stages.segmenter)
    lemmas = train_lemmatizer(corpus.splits.train, corpus.dictionary, corpus.spelling, corpus.text)
    nlp = assemble(recipe.language, files, stages.labels, lemmas)
    keep_whole(nlp, corpus.splits.train)
    calibrate(nlp, corpus.splits.validation)
    sources = list(dict.fromkeys(stages.start.sources + run.inputs.sources()))
    describe(nlp, recipe.name, sources, recipe.hub_language)
    scores = evaluate(nlp, corpus.splits.validation)["protocols"]
    nlp.meta.update(performance_meta(scores["raw"], "validation, from running text"))
    save_model(nlp, run.out)
    save_checkpoint(stages.student, recipe.embedding, recipe.student, run.out / CHECKPOINT)
    return scores
