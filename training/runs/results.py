"""A run's result file."""

import copy
import json
import re
import subprocess
from pathlib import Path
from typing import Any

from ang_bocere.errors import InputError
from ang_bocere.files import open_atomic
from training import ROOT
from training.recipes.planning import to_recipe
from training.recipes.schema import BaseRecipe

Result = dict[str, Any]
_FLAT = re.compile(r"(?<=[\[{])\n[^\[\]{}]*\n *(?=[\]}])")


def current_commit() -> str | None:
    """The checkout's commit, with `-dirty` after it if a file differs. A copy without git's history has none."""
    if not (ROOT / ".git").exists():
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout.strip() or None


def write_result(result: Result, path: Path) -> None:
    """Each innermost list or table takes one line."""
    text = json.dumps(result, indent=1, ensure_ascii=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_atomic(path) as stream:
        stream.write(_FLAT.sub(lambda flat: re.sub(r"\n *", " ", flat[0]).strip(), text) + "\n")


def read_result(path: Path) -> Result:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except ValueError:
        raise InputError(f"{path}: is not a result that training wrote; delete it, or choose another --out") from None


def recorded_recipe(result: Result, place: str) -> BaseRecipe:
    settings = copy.deepcopy(result.get("recipe", {}))
    # A result without a commit is of version 1.1.0, when these five layers meant all of them.
    for role in () if "commit" in result else ("corpus", "train", "validation", "test"):
        for treebank in settings.get("data", {}).get(role, []):
            if treebank["layers"] == ["lemma", "upos", "xpos", "feats", "syntax"]:
                del treebank["layers"]
    return to_recipe(settings, place)


def finished_result(path: Path, recipe: BaseRecipe, hashes: dict[str, str]) -> Result | None:
    """The result that is already there, if any. One of another recipe or other data is never replaced."""
    if not path.exists():
        return None
    result = read_result(path)
    if "scores" not in result:
        raise InputError(f"{path}: is already there, and this release did not write it; choose another --out")
    earlier = recorded_recipe(result, str(path)).model_dump()
    changed = [f"`{key}`" for key, value in recipe.model_dump().items() if earlier.get(key) != value]
    if changed or result.get("data_hashes") != hashes:
        raise InputError(
            f"{path}: is from a run that differs in {' and '.join(changed) or 'the data files'}; choose another --out"
        )
    return result
