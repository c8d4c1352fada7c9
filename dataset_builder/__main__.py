"""Build the dataset repository: `python -m dataset_builder --out DIR`."""

import argparse
from pathlib import Path

from ang_bocere.errors import report_errors
from ang_bocere.views.tables import format_scores
from dataset_builder.repository.training_data import write_training_data


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m dataset_builder", description="Build the dataset repository.")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--training-data",
        choices=["gold", "oedt"],
        help="instead, write what a recipe reads for this config, with the probes; not for publishing",
    )
    arguments = parser.parse_args()
    with report_errors("dataset_builder"):
        if arguments.training_data:
            write_training_data(arguments.training_data, arguments.out)
            return
        # Only this needs the `release` extra.
        from dataset_builder.repository.writing import write_repository

        report = write_repository(arguments.out)
    counts = {f"{name} {split}": count for name, splits in report["counts"].items() for split, count in splits.items()}
    repairs = {name: {"cells changed": repair["cells"]} for name, repair in report["repairs"].items()}
    tables = {
        "Repair": repairs,
        "Lemma lookup": {"ceiling": report["lemma_ceiling"]},
        "Silver": report["silver_filters"],
    }
    for title, table in (tables | {"Split": counts}).items():
        print(format_scores(title, table), end="\n\n")


if __name__ == "__main__":
    main()
