"""Build the wheels: the project's own, and a data-only one for a model that a user trained."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ang_bocere.about import __version__
from ang_bocere.components import MODEL_PARTS
from ang_bocere.errors import InputError

# A model's wheel does not require ang_bocere. By URL, two users' models could not be installed together. By name, pip
# would fetch whatever a stranger published under that name on PyPI. So the card installs both, and `load` checks.
_PYPROJECT = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "{name}"
version = "{version}"
description = "A spaCy pipeline trained with bocere"
requires-python = ">=3.11"
dependencies = ["spacy"]

[project.entry-points.spacy_models]
{name} = "{name}"
"""
_INIT = """\
from importlib.metadata import distributions
from pathlib import Path

from packaging.version import Version
from spacy.util import load_model_from_path


def load(**overrides):
    if not any(Version(found.version) >= Version("{runtime_version}") for found in distributions(name="ang_bocere")):
        raise ImportError("{name} needs ang_bocere {runtime_version} or later: pip install {runtime_url}")
    return load_model_from_path(Path(__file__).with_name("weights"), **overrides)
"""


def build_wheel(project: Path, out: Path) -> Path:
    """Hatchling fixes the timestamps, so the same files give the same wheel."""
    with TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", scratch, str(project)]
        result = subprocess.run(command, capture_output=True, text=True, cwd=scratch, check=False)
        if result.returncode:
            raise InputError(
                f"{project}: the wheel did not build: {(result.stdout + result.stderr).strip().splitlines()[-1]}"
            )
        (wheel,) = Path(scratch).glob("*.whl")
        return Path(shutil.copy(wheel, out))


def build_model_wheel(model: Path, meta: dict[str, Any], out: Path, *, name: str, runtime_url: str) -> Path:
    with TemporaryDirectory() as scratch:
        package = Path(scratch, name)
        copy_model(model, package / "weights")
        (package / "weights" / "meta.json").write_text(json.dumps(meta, indent=2), encoding="utf-8")
        (package / "__init__.py").write_text(
            _INIT.format(name=name, runtime_version=__version__, runtime_url=runtime_url)
        )
        Path(scratch, "pyproject.toml").write_text(_PYPROJECT.format(name=name, version=meta["version"]))
        return build_wheel(Path(scratch), out)


def copy_model(model: Path, target: Path) -> None:
    """Copy the model alone. The folder that training wrote also holds data that may not be published."""
    target.mkdir(parents=True)
    for part in MODEL_PARTS:
        if (model / part).is_dir():
            shutil.copytree(model / part, target / part)
        elif (model / part).exists():
            shutil.copy(model / part, target / part)
