"""Carry out a recipe's runs, each in a process of its own, and skip those that have a result."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from fnmatch import fnmatchcase
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from ang_bocere.errors import InputError
from ang_bocere.views.tables import format_scores
from training.networks.checkpoint import CHECKPOINT
from training.recipes.planning import plan
from training.recipes.schema import Recipe
from training.runs.report import headline
from training.runs.results import Result
from training.runs.run import Run, carry_out

Value = TypeVar("Value")


def follow(path: Path, out: Path, *, results: Path | None = None, only: str = "*", jobs: int = 1) -> dict[str, Result]:
    """Each run's result under its name. A single model goes into `out`, and an experiment's into `out/models`."""
    recipes = plan(path)
    if "" in recipes:
        run = Run.alone(recipes[""], path.parent, out)
        _build_collections([run])
        return {"": run.finished() or carry_out(run, jobs=jobs)}

    results = results or out / "results"
    runs = {
        name: Run(r, path.parent, out / "models" / name, out, results / f"{name}.json") for name, r in recipes.items()
    }
    chosen = [name for name in runs if fnmatchcase(name, only)]
    if not chosen:
        raise InputError(f"{path}: has no run like {only!r}; choose from {', '.join(runs)}")
    _build_collections(runs.values())
    done = {name: result for name in chosen if (result := runs[name].finished())}

    futures: dict[str, Future[Result]] = {}

    def start(name: str, base: Future[Result] | None) -> Result:
        if base:
            base.result()
        print(f"training: starting {name}", file=sys.stderr)
        return _in_own_process(carry_out, runs[name])

    def submit(name: str) -> Future[Result]:
        if name not in futures:
            base = _starts_from(runs[name], list(runs)[: list(runs).index(name)])
            is_there = base is None or ((runs[base].out / CHECKPOINT).exists() and runs[base].finished())
            futures[name] = threads.submit(start, name, submit(base) if base and not is_there else None)
        return futures[name]

    threads = ThreadPoolExecutor(jobs)
    try:
        pending = {name: submit(name) for name in chosen if name not in done}
        return {name: done.get(name) or pending[name].result() for name in chosen}
    finally:
        threads.shutdown(cancel_futures=True)


def summarise(results: dict[str, Result]) -> str:
    """A table of the runs, with the mean of each cross-validation."""
    if "" in results:
        return headline(results[""])
    rows = {name: result["scores"]["spacy"] for name, result in results.items()}
    folds = defaultdict(list)
    for name, result in results.items():
        if result["recipe"]["data"]["folds"]:
            folds[re.sub(r"fold\d+$", "mean", name)].append(rows[name])
    means = {name: {key: fmean(r[key] for r in group if key in r) for key in group[0]} for name, group in folds.items()}
    return format_scores("Run (spaCy's scorer)", rows | means)


def _build_collections(runs: Iterable[Run]) -> None:
    for run in runs:
        if run.inputs.missing_collections():
            _in_own_process(run.inputs.build_collections)


def _starts_from(run: Run, earlier: list[str]) -> str | None:
    start = run.recipe.start if isinstance(run.recipe, Recipe) else None
    name = str(start and (start.model or start.vectors))
    return name if name in earlier else None


def _in_own_process(function: Callable[..., Value], *arguments: object) -> Value:
    """So that each run's peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()
