"""Measure speed and memory: `python -m scripts.benchmark --work DIR`. Nothing else should be running."""

import argparse
import json
from pathlib import Path

from ang_bocere.about import __version__
from ang_bocere.errors import report_errors
from dataset_builder.repository.training_data import write_training_data
from experiments.baselines import BASELINES, PREVIOUS, SPACY
from experiments.baselines.pipelines import MODEL
from experiments.baselines.spacy_default import STEPS_FOR_SPEED
from experiments.benchmarks import BENCHMARKS, machine
from experiments.benchmarks.comparison import Entrant, compare_in_full, compare_speed, prepare
from experiments.benchmarks.demo import time_demo
from experiments.benchmarks.finetuning import time_finetuning
from experiments.benchmarks.interfaces import time_interfaces, time_limits
from training.data.caching import Store
from training.data.inputs import builder_digest
from training.networks.trainer import use_one_thread
from training.runs.results import current_commit

PARTS = ("speed", "interfaces", "limits", "comparison", "finetuning", "demo")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description="Measure speed and memory.")
    add = parser.add_argument
    add("--work", type=Path, required=True, metavar="DIR", help="keeps the data and the trained baselines")
    add("--parts", nargs="*", choices=PARTS, default=PARTS, help="with none, only train the baselines")
    add("--baselines", nargs="+", choices=BASELINES, default=list(BASELINES), help="for the part `comparison`")
    arguments = parser.parse_args()
    use_one_thread()
    with report_errors("benchmark"):
        _measure(arguments, Store(arguments.work))


def _measure(arguments: argparse.Namespace, store: Store) -> None:
    data = store.stage("data", builder_digest(), lambda out: write_training_data("gold", out / "gold")) / "gold"
    about = {"machine": machine(), "version": __version__, "commit": current_commit()}

    def baselines() -> list[Entrant]:
        return [prepare(BASELINES[name], data, store) for name in arguments.baselines]

    def brief_spacy() -> Entrant:
        return prepare(SPACY, data, store, steps=STEPS_FOR_SPEED)

    parts = {
        "speed": lambda: compare_speed([prepare(PREVIOUS, data, store), brief_spacy()], data),
        "interfaces": lambda: time_interfaces(data, Path(str(brief_spacy().folder), MODEL)),
        "limits": lambda: time_limits(data),
        "comparison": lambda: compare_in_full(baselines(), data),
        "finetuning": lambda: time_finetuning(data),
        "demo": lambda: time_demo(data),
    }
    if not arguments.parts:
        baselines()
    for part in arguments.parts:
        text = json.dumps(about | {"results": parts[part]()}, indent=1)
        (BENCHMARKS / f"{part}.json").write_text(text + "\n")
        print(text)


if __name__ == "__main__":
    main()
