"""Make a finished run the released model: `python -m scripts.promote DIR`."""

import argparse
import shutil
from pathlib import Path

import ang_bocere
from ang_bocere.components.loading import load_model
from ang_bocere.errors import InputError, report_errors
from publishing.wheels import copy_model
from training import RESULTS
from training.networks.checkpoint import CHECKPOINT, RELEASED


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.promote", description="Make a run the released model.")
    parser.add_argument("run", type=Path, metavar="DIR", help="a folder that `python -m training` wrote")
    run = parser.parse_args().run
    with report_errors("promote"):
        meta = load_model(str(run)).meta
        if meta["license"] != "CC-BY-SA-4.0" or not (run / "result.json").exists():
            raise InputError(f"{run}: is not a finished run under CC BY-SA 4.0, so it cannot be released")
        if "performance" not in meta:
            raise InputError(f"{run / 'meta.json'}: has no `performance`; train the model with this version")
        shutil.rmtree(ang_bocere.WEIGHTS, ignore_errors=True)
        copy_model(run, ang_bocere.WEIGHTS)
        shutil.copy(run / CHECKPOINT, RELEASED)
        results = RESULTS / "release"
        results.mkdir(parents=True, exist_ok=True)
        shutil.copy(run / "result.json", results / "release.json")
    print("Promoted. Now run `python -m model_card --measure`.")


if __name__ == "__main__":
    main()
