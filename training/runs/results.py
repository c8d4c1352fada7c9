"""A run's result file."""

import json
import re
from pathlib import Path
from typing import Any

from ang_bocere.errors import InputError
from ang_bocere.files import open_atomic
from training.recipes.planning import to_recipe
from training.recipes.schema import BaseRecipe

Result = dict[str, Any]
_FLAT = re.compile(r"(?<=[\[{])\n[^\[\]{}]*\n *(?=[\]}])")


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


def finished_result(path: Path, recipe: BaseRecipe, hashes: dict[str, str]) -> Result | None:
    """The result that is already there, if any. One of another recipe or other data is never replaced."""
    if not path.exists():
        return None
    result = read_result(path)
    if "scores" not in result:
        raise InputError(f"{path}: is already there, and this release did not write it; choose another --out")
    earlier = to_recipe(result.get("recipe", {}), str(path)).model_dump()
    changed = [f"`{key}`" for key, value in recipe.model_dump().items() if earlier.get(key) != value]
    if changed or result.get("data_hashes") != hashes:
        raise InputError(
            f"{path}: is from a run that differs in {' and '.join(changed) or 'the data files'}; choose another --out"
        )
    return result
