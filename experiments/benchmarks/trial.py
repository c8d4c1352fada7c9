"""Load one system in a process of its own, so that no cache has met the text, and time it.

Version 1.1.0 runs this module too, so it imports nothing of `ang_bocere`.
"""

import json
import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from experiments.baselines import Analyse, System
from training import ROOT


class Trial(NamedTuple):
    """`sentences` are analysed one at a time, and then `texts` together."""

    settings: dict[str, Any]
    texts: list[str]
    sentences: tuple[str, ...] = ()
    wants_conllu: bool = False


class Timing(NamedTuple):
    """Times are processor time."""

    seconds: float
    sentence_seconds: list[float]
    conllu: list[str]


def run_trial(system: System, folder: Path | None, trial: Trial) -> Timing:
    """Code that is installed in the system's `folder` comes before the checkout's."""
    path = os.pathsep.join(str(place) for place in (folder, ROOT) if place)
    with TemporaryDirectory() as scratch:
        exchange = Path(scratch, "trial.json")
        exchange.write_text(json.dumps([system, folder and str(folder), trial]))
        environment = os.environ | {"PYTHONPATH": path, "OMP_NUM_THREADS": "1"}
        subprocess.run([sys.executable, "-P", "-m", __name__, exchange], env=environment, check=True)
        return Timing(*json.loads(exchange.read_text()))


def _answer(exchange: Path) -> None:
    described, folder, asked = json.loads(exchange.read_text())
    system, trial = System(*described), Trial(*asked)
    if not system.needs_torch:
        # spaCy imports torch wherever it is installed, which takes seconds.
        sys.modules["torch"] = None  # type: ignore[assignment]
    analyse = import_module(f"experiments.baselines.{system.loader}").load(folder and Path(folder), **trial.settings)
    exchange.write_text(json.dumps(_time(analyse, trial)))


def _time(analyse: Analyse, trial: Trial) -> Timing:
    seconds = []
    for texts in [*([sentence] for sentence in trial.sentences), trial.texts]:
        started = time.process_time()
        convert = analyse(texts)
        seconds.append(time.process_time() - started)
    return Timing(seconds[-1], seconds[:-1], convert() if trial.wants_conllu else [])


if __name__ == "__main__":
    _answer(Path(sys.argv[1]))
