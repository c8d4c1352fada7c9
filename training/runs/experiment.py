"""Carry out a recipe's runs, each in a process of its own, and skip those that have a result."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fnmatch import fnmatchcase
from graphlib import TopologicalSorter
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from ang_bocere.errors import InputError
from ang_bocere.views.tables import format_scores
from training.networks.checkpoint import CHECKPOINT
from training.recipes.planning import find_recipe, plan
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
        return {"": _earlier_result(run) or carry_out(run, jobs=jobs)}

    results = results or out / "results"
    runs = {
        name: Run(r, path.parent, out / "models" / name, out, results / f"{name}.json") for name, r in recipes.items()
    }
    chosen = {name: _earlier_result(run) for name, run in runs.items() if fnmatchcase(name, only)}
    if not chosen:
        raise InputError(f"{path}: has no run like {only!r}; choose from {', '.join(runs)}")
    new = _carry_out_all(runs, [name for name, result in chosen.items() if not result], jobs)
    return {name: result or new[name] for name, result in chosen.items()}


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


def _earlier_result(run: Run) -> Result | None:
    """This first builds the run's data, since a result counts only if it was made from the same files."""
    if teacher := run.recipe.data.silver_teacher:
        follow(find_recipe(teacher, run.home), run.inputs.silver_model)
    if run.inputs.stale_collections():
        _in_own_process(run.inputs.build_collections)
    return run.finished()


def _carry_out_all(runs: dict[str, Run], names: list[str], jobs: int) -> dict[str, Result]:
    """The runs go in rounds, so that each comes after the one that it starts from."""

    def start(name: str) -> Result:
        print(f"training: starting {name}", file=sys.stderr)
        return _in_own_process(carry_out, runs[name])

    order = TopologicalSorter(_with_missing_starts(runs, names))
    order.prepare()
    results: dict[str, Result] = {}
    with ThreadPoolExecutor(jobs) as threads:
        while ready := order.get_ready():
            results |= zip(ready, threads.map(start, ready), strict=True)
            order.done(*ready)
    return results


def _with_missing_starts(runs: dict[str, Run], names: list[str]) -> dict[str, list[str]]:
    """Each run to carry out, with the run that it starts from if that one's model is not there yet."""
    needs: dict[str, list[str]] = {}
    for name in names:
        base = _starts_from(runs, name)
        is_missing = base and not (_earlier_result(runs[base]) and (runs[base].out / CHECKPOINT).exists())
        needs[name] = [base] if base and is_missing else []
        needs |= _with_missing_starts(runs, needs[name])
    return needs


def _starts_from(runs: dict[str, Run], name: str) -> str | None:
    recipe, earlier = runs[name].recipe, list(runs)[: list(runs).index(name)]
    base = str(recipe.start.model or recipe.start.vectors) if isinstance(recipe, Recipe) else None
    return base if base in earlier else None


def _in_own_process(function: Callable[..., Value], *arguments: object) -> Value:
    """So that each run's peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()
