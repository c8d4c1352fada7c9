"""An experiment's result files, and what the papers published."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ang_bocere.errors import InputError
from ang_bocere.views.tables import format_table
from experiments.pages.bootstrap import Estimate
from model_card.card import METRICS
from training.recipes.planning import read_toml
from training.runs.results import Result, read_result

PUBLISHED = read_toml(Path(__file__).with_name("published.toml"))
WITH_MEAN = METRICS | {"mean": "Mean"}
HOLDS, NOT_SHOWN = "holds", "not shown"
VERDICTS = {1: HOLDS, 0: NOT_SHOWN, -1: "contradicted"}


class Claim(NamedTuple):
    """It says that our estimate should be above zero.

    If a run's budget was raised after its test score was seen, `at_first` is the verdict from before that.
    """

    text: str
    published: str
    ours: Estimate
    at_first: str | None = None


class Runs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.results = {path.stem: read_result(path) for path in sorted(folder.glob("*.json"))}

    def __getitem__(self, name: str) -> Result:
        return self.folds(name)[0]

    def folds(self, name: str) -> list[Result]:
        """A run's result, or those of all its folds."""
        found = [result for stem, result in self.results.items() if stem.split("-fold")[0] == name]
        if not found or len(found) != (found[0]["recipe"]["data"]["folds"] or 1):
            raise InputError(f"{self._folder}: lacks the run {name}; finish the experiment, with this as --results")
        return found

    def estimate(self, name: str, metric: str) -> Estimate:
        """By spaCy's scorer. Folds are pooled, and `mean` is that of the seven metrics."""
        if metric == "mean":
            return self.across_metrics(name, np.mean)
        folds = [result["scores"] for result in self.folds(name)]
        weights = [fold["documents"]["gold_sentences" if metric == "sentences" else "words"] for fold in folds]
        value = np.average([fold["spacy"][metric] for fold in folds], weights=list(map(sum, weights)))
        scores = [score for fold in folds for score in fold["documents"][metric]]
        return Estimate.of(float(value), scores, [weight for fold in weights for weight in fold])

    def across_metrics(self, name: str, statistic: Callable[..., Any]) -> Estimate:
        return Estimate.combine(statistic, [self.estimate(name, metric) for metric in METRICS])

    def gap(self, name: str, other: str, metric: str) -> Estimate:
        return self.estimate(name, metric) - self.estimate(other, metric)

    def values(self, name: str, metrics: Iterable[str]) -> list[float]:
        return [self.estimate(name, metric).value for metric in metrics]

    @property
    def commits(self) -> list[str]:
        """Those that the results record. Version 1.1.0 recorded none."""
        return sorted({result["commit"] for result in self.results.values() if result.get("commit")})

    @property
    def core_hours(self) -> float:
        """A stage that several runs share counts once."""
        stages = {s["folder"]: s["seconds"] for result in self.results.values() for s in result["stages"].values()}
        own = [r["seconds"] - sum(stage["seconds"] for stage in r["stages"].values()) for r in self.results.values()]
        return (sum(stages.values()) + sum(own)) / 3600


def table(header: list[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    return format_table(header, list(rows), right=header[text_columns:])


def claims_table(claims: Iterable[Claim]) -> str:
    rows = [
        [text, VERDICTS[ours.sign] + (" †" if at_first else ""), at_first, published, f"{ours:+}"]
        for text, published, ours, at_first in claims
    ]
    return table(["Claim", "Here", "† At the first budget", "Published", "Ours"], rows, text_columns=3)
