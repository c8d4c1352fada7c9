"""Build the wheels: the project's own, and a data-only one for a model that a user trained."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ang_bocere.components import MODEL_PARTS
from ang_bocere.errors import InputError

ROOT = Path(__file__).parent.parent

_PYPROJECT = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "{name}"
version = "{version}"
description = "A spaCy pipeline trained with bocere"
requires-python = ">=3.11"
dependencies = ["ang_bocere @ {runtime_url}"]

[project.entry-points.spacy_models]
{name} = "{name}"

[tool.hatch.metadata]
allow-direct-references = true
"""
_INIT = """\
from pathlib import Path

from spacy.util import load_model_from_path


def load(**overrides):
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
        (package / "__init__.py").write_text(_INIT)
        Path(scratch, "pyproject.toml").write_text(
            _PYPROJECT.format(name=name, version=meta["version"], runtime_url=runtime_url)
        )
        return build_wheel(Path(scratch), out)


def copy_model(model: Path, target: Path) -> None:
    """Copy the model alone. The folder that training wrote also holds data that may not be published."""
    target.mkdir(parents=True)
    for part in MODEL_PARTS:
        if (model / part).is_dir():
            shutil.copytree(model / part, target / part)
        elif (model / part).exists():
            shutil.copy(model / part, target / part)
