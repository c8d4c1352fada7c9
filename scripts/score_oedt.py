"""Record a finished run of the recipe `oedt`, and score it on its test split: `python -m scripts.score_oedt DIR`."""

import argparse
import shutil
from pathlib import Path

from ang_bocere.components.loading import load_model
from ang_bocere.errors import InputError, report_errors
from ang_bocere.scoring.evaluation import evaluate
from dataset_builder.treebank.splits import read_repaired
from training import RESULTS
from training.runs.results import current_commit, read_result, recorded_recipe, write_result


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.score_oedt", description="Score a run on `oedt` test.")
    parser.add_argument("run", type=Path, metavar="DIR", help="the folder that `python -m training oedt` wrote")
    run = parser.parse_args().run
    with report_errors("score_oedt"):
        result = run / "result.json"
        if recorded_recipe(read_result(result), str(result)).data.builtin != ["oedt"]:
            raise InputError(
                f"{run}: was trained on other splits, which hold that test; give a run of the recipe `oedt`"
            )
        report = evaluate(load_model(str(run)), read_repaired().configs["oedt"]["test"])
        write_result({"commit": current_commit()} | report, RESULTS / "oedt" / "test.json")
        shutil.copy(result, RESULTS / "oedt" / "oedt.json")
    print("Recorded. Now run `python -m model_card`.")


if __name__ == "__main__":
    main()
