"""Version 1.1.0, with its own code and weights, from the repository's history."""

import shutil
import subprocess
import sys
from pathlib import Path

from experiments.baselines.pipelines import MODEL
from model_card.previous import COMMIT
from training import ROOT


def build(data: Path, out: Path) -> None:
    """Install it into `out`, so that its own entry points come first in a process with `out` on its path."""
    archive = (out / "source.tar").resolve()
    subprocess.run(["git", "archive", "--prefix=source/", "--output", archive, COMMIT], cwd=ROOT, check=True)
    options = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--upgrade", "--target", str(out)]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, str(archive)], check=True)
    archive.unlink()
    shutil.copytree(out / "ang_bocere" / "weights", out / MODEL, dirs_exist_ok=True)
