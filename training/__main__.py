"""Train a model: `python -m training RECIPE --out DIR`."""

import argparse
from pathlib import Path

from ang_bocere.errors import report_errors
from ang_bocere.tables import format_scores
from training.recipe import find_recipe
from training.run import run_recipe


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description="Train a model. Run it again to resume.")
    parser.add_argument("recipe", help="a TOML file, or the name of one in training/recipes")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="becomes the model folder")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="train this many teachers at once")
    arguments = parser.parse_args()
    with report_errors("training"):
        result = run_recipe(find_recipe(arguments.recipe), arguments.out, jobs=arguments.jobs)
    print(format_scores("Validation", result["validation"]))


if __name__ == "__main__":
    main()
