"""Train a model or run an experiment: `python -m training RECIPE --out DIR`."""

import argparse
from pathlib import Path

from ang_bocere.errors import report_errors
from training.recipes.planning import find_recipe
from training.runs.experiment import follow, summarise


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m training", description="Train a model or run an experiment. Run it again to resume."
    )
    add = parser.add_argument
    add("recipe", help="a TOML file, or the name of one in training/recipes")
    add("--out", type=Path, required=True, metavar="DIR", help="becomes the model folder, or holds an experiment")
    add("--jobs", type=int, default=1, metavar="N", help="train this many teachers, or runs, at once")
    add = parser.add_argument_group("for a recipe with several runs").add_argument
    add("--only", default="*", metavar="PATTERN", help="carry out only the runs with such names, like 'tok2vec-*'")
    add("--results", type=Path, metavar="DIR", help="where the result files go (default: results in --out)")
    arguments = parser.parse_args()
    if arguments.jobs < 1:
        parser.error("--jobs must be 1 or more")
    with report_errors("training"):
        recipe = find_recipe(arguments.recipe)
        results = follow(recipe, arguments.out, results=arguments.results, only=arguments.only, jobs=arguments.jobs)
    print(summarise(results))


if __name__ == "__main__":
    main()
