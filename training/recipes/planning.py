"""Read recipe files, and spell out the runs that an experiment stands for."""

import re
import tomllib
from collections.abc import Iterator
from functools import reduce
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ang_bocere.errors import InputError
from ang_bocere.files import read_text
from training import ROOT
from training.recipes.schema import Recipe, SpacyRecipe

RECIPES = Path(__file__).parent
EXPERIMENT_RECIPES = ROOT / "experiments" / "recipes"
_RUN_NAME = re.compile(r"\w[\w.-]*")

Settings = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)


def find_recipe(name: str, folder: Path = Path()) -> Path:
    """A recipe by its path, from `folder` or the current one, or by the name of one that is shipped."""
    places = [folder / name, Path(name), RECIPES / f"{name}.toml", EXPERIMENT_RECIPES / f"{name}.toml"]
    return next((path for path in places if path.is_file()), Path(name))


def read_toml(path: Path) -> Settings:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: is not TOML: {error}") from None


def validate(model: type[Model], settings: Settings, place: str) -> Model:
    try:
        return model.model_validate(settings)
    except ValidationError as error:
        first = error.errors()[0]
        parts = [place, ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")]
        raise InputError(": ".join(filter(None, parts))) from None


def to_recipe(settings: Settings, place: str) -> Recipe | SpacyRecipe:
    return validate(SpacyRecipe, settings, place) if "spacy" in settings else validate(Recipe, settings, place)


def plan(path: Path) -> dict[str, Recipe | SpacyRecipe]:
    """Each run's recipe under its name. The recipe of a single model gives one run, whose name is empty."""
    common = _extend(read_toml(path), path)
    tables = common.pop("runs", {"": {}})
    if not tables or not isinstance(tables, dict) or not all(isinstance(own, dict) for own in tables.values()):
        raise InputError(f"{path}: write each run as a table, like [runs.baseline]")
    written: dict[str, Settings] = {}
    runs = {}
    for name, own in tables.items():
        place = f"{path}: runs.{name}" if name else str(path)
        like = own.pop("like", None)
        if like is not None and str(like) not in written:
            raise InputError(f"{place}: is like {like!r}, which is no earlier run")
        written[name] = _merge(written[like] if like else common, own)
        for suffixes, settings in _expand(_extend(written[name], path), place):
            full_name = "-".join(filter(None, [name, *suffixes]))
            if full_name in runs or (full_name and not _RUN_NAME.fullmatch(full_name)):
                raise InputError(f"{place}: {full_name!r} cannot name a run; use letters, digits and hyphens, once")
            runs[full_name] = to_recipe(settings, place)
    return runs


def _extend(settings: Settings, path: Path, seen: tuple[Path, ...] = ()) -> Settings:
    """Settings laid over those of the recipe that they `extend`."""
    if "extends" not in settings:
        return settings
    base = find_recipe(str(settings["extends"]), path.parent)
    if base.resolve() in seen:
        raise InputError(f"{path}: extends itself; name another recipe")
    own = {key: value for key, value in settings.items() if key != "extends"}
    return _merge(_extend(read_toml(base), base, (*seen, base.resolve())), own)


def _merge(base: Settings, changes: Settings) -> Settings:
    """Tables are merged key by key, except that other `files` do not inherit how the old ones were prepared."""
    merged = base | changes
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict) and "files" not in value:
            merged[key] = _merge(base[key], value)
    return merged


def _expand(settings: Settings, place: str) -> Iterator[tuple[list[str], Settings]]:
    """Each combination of the values under `vary`, and each fold of a cross-validation."""
    fixed = {key: value for key, value in settings.items() if key != "vary"}
    axes = dict(_axes(settings.get("vary", {}), place))
    for values in product(*axes.values()):
        changes = (reduce(lambda inner, key: {key: inner}, keys[::-1], v) for keys, v in zip(axes, values, strict=True))
        varied, suffixes = reduce(_merge, changes, fixed), list(map(str, values))
        data = to_recipe(varied, place).data
        if data.folds and not data.fold:
            for fold in range(1, data.folds + 1):
                yield [*suffixes, f"fold{fold}"], _merge(varied, {"data": {"fold": fold}})
        else:
            yield suffixes, varied


def _axes(vary: Any, place: str, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    if isinstance(vary, dict):
        for key, inner in vary.items():
            yield from _axes(inner, place, (*keys, key))
    elif keys and vary and isinstance(vary, list):
        yield keys, vary
    else:
        raise InputError(f"{place}: `vary` takes a list for each setting, like vary.seed = [1, 2]")
