"""Measure speed and memory: `python -m scripts.benchmark --work DIR`. Nothing else should be running."""

import argparse
import json
import os
from pathlib import Path

from ang_bocere.errors import report_errors
from experiments.baselines import NAMES
from experiments.benchmarks import BENCHMARKS, machine

PARTS = ("interfaces", "limits", "comparison", "finetuning")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description="Measure speed and memory.")
    parser.add_argument(
        "--work", type=Path, required=True, metavar="DIR", help="keeps the data and the trained baselines"
    )
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS, help="with none, only train the baselines")
    parser.add_argument("--baselines", nargs="+", choices=NAMES, default=list(NAMES))
    arguments = parser.parse_args()
    # One core for every system. This must precede the import of numpy and torch.
    os.environ["OMP_NUM_THREADS"] = "1"
    from dataset_builder.repository.training_data import write_training_data
    from experiments.benchmarks.comparison import compare, train_baseline
    from experiments.benchmarks.finetuning import time_finetuning
    from experiments.benchmarks.interfaces import time_interfaces, time_limits

    work, data = arguments.work, arguments.work / "data"
    with report_errors("benchmark"):
        if not (data / "test.conllu").exists():
            write_training_data("gold", data)
        for name in arguments.baselines:
            train_baseline(name, data, work)
        parts = {
            "interfaces": lambda: time_interfaces(data, work / "spacy_default" / "model-best"),
            "finetuning": lambda: time_finetuning(data),
            "limits": lambda: time_limits(data),
            "comparison": lambda: compare(arguments.baselines, data, work),
        }
        BENCHMARKS.mkdir(exist_ok=True)
        for part in arguments.parts:
            text = json.dumps({"machine": machine(), "results": parts[part]()}, indent=1)
            (BENCHMARKS / f"{part}.json").write_text(text + "\n")
            print(text)


if __name__ == "__main__":
    main()
