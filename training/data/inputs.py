"""Find the files that a recipe names."""

import shutil
from collections.abc import Collection
from functools import cache, partial
from glob import glob
from pathlib import Path

import pooch
from filelock import FileLock

import ang_bocere
import dataset_builder
from ang_bocere.errors import InputError
from dataset_builder.repository.builtin import SILVER, find_collection, write_silver
from dataset_builder.sources.pinned import describe
from training.data.fingerprints import CodeSnapshot, digest, digest_files
from training.data.reading import SUFFIXES
from training.networks.checkpoint import CHECKPOINT
from training.recipes.planning import RECIPES
from training.recipes.schema import BaseRecipe, Recipe, Source, SpacyRecipe, Treebank

# Written last in a collection's folder. It holds a fingerprint of what made the collection.
_COMPLETE = ".complete"


class Inputs:
    """A path is tried in each `builtin` collection, beside the recipe, and among the shipped tables and configs."""

    def __init__(self, recipe: BaseRecipe, home: Path, collections: Path) -> None:
        self._recipe = recipe
        self.home = home
        self._builtin = {name: collections / name for name in recipe.data.builtin}
        self.silver_model = ang_bocere.WEIGHTS
        if teacher := recipe.data.silver_teacher:
            self.silver_model = collections / f"teacher-{Path(teacher).stem}"
            self._builtin[SILVER] = collections / f"{SILVER}-by-{Path(teacher).stem}"
        self._roots = [*self._builtin.values(), home, RECIPES / "tables", RECIPES / "spacy"]

    def stale_collections(self) -> list[str]:
        """Those that are not built, or were built by other code or other weights."""
        marks = {name: folder / _COMPLETE for name, folder in self._builtin.items()}
        return [name for name, mark in marks.items() if not mark.exists() or mark.read_text() != self._maker(name)]

    def build_collections(self) -> None:
        for name, folder in self._builtin.items():
            write = partial(write_silver, model=self.silver_model) if name == SILVER else find_collection(name).write
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_name(f".{folder.name}.lock")):
                if name in self.stale_collections():
                    _empty(folder)
                    write(folder)
                    (folder / _COMPLETE).write_text(self._maker(name))

    def file(self, path: Path) -> Path:
        found = next((root / path for root in self._roots if (root / path).is_file()), None)
        if not found:
            raise InputError(f"{self.home / path}: is not there; give its path from the recipe's folder")
        return found

    def texts(self, path: Path) -> dict[str, Path]:
        return self._files(path, [".txt"])

    def treebank(self, treebank: Treebank) -> dict[str, Path]:
        return self._files(treebank.files, SUFFIXES)

    def all_files(self) -> dict[str, Path]:
        data = self._recipe.data
        treebanks = [*data.corpus, *data.train, *data.validation, *data.test]
        others = [table for treebank in treebanks for table in (treebank.tagset, treebank.harmonise)]
        others += [data.dictionary, data.network_dictionary, data.spelling, data.labels_from]
        others += self._recipe.spacy.configs if isinstance(self._recipe, SpacyRecipe) else []
        groups = [*map(self.treebank, treebanks), *map(self.texts, data.text + data.extra_text)]
        files = {name: path for group in groups for name, path in group.items()}
        return files | {path.as_posix(): self.file(path) for path in others if path}

    def hashes(self) -> dict[str, str]:
        files = self.all_files()
        # A start that is not beside the recipe is the released model or another run, which has hashes of its own.
        start = isinstance(self._recipe, Recipe) and (self._recipe.start.model or self._recipe.start.vectors)
        if start:
            places = (self.home / start, self.home / start / CHECKPOINT)
            files |= {start.as_posix(): path for path in places if path.is_file()}
        return {name: pooch.file_hash(str(path)) for name, path in files.items()}

    def sources(self) -> list[Source]:
        """The credits and licences of the builtin files in use, and then the recipe's own."""
        files = self.all_files().values()
        builtin = [
            Source(**describe(source))
            for name, folder in self._builtin.items()
            if (used := [path for path in files if path.is_relative_to(folder)])
            for source in find_collection(name).sources_of(used)
        ]
        return list(dict.fromkeys(builtin + self._recipe.sources))

    def _maker(self, name: str) -> str:
        teacher = [self.silver_model / CHECKPOINT] if name == SILVER else []
        return digest([builder_digest(), digest_files(teacher)])

    def _files(self, path: Path, suffixes: Collection[str]) -> dict[str, Path]:
        """A file, a pattern's matches, or a folder's files with these suffixes, each under its name."""
        for root in self._roots:
            names = _list(root, path, suffixes)
            if files := {name.as_posix(): root / name for name in sorted(names) if (root / name).is_file()}:
                return files
        raise InputError(
            f"{self.home / path}: is neither a file nor a folder of {', '.join(suffixes)} files; "
            "give its path from the recipe's folder"
        )


@cache
def builder_digest() -> str:
    """A fingerprint of the code, the tables and the released weights that collections are made with."""
    return CodeSnapshot().digest([ang_bocere, dataset_builder])


def _empty(folder: Path) -> None:
    """Only a folder that is marked as a collection is cleared, since `--out` may hold the user's own `data`."""
    if (folder / _COMPLETE).exists():
        shutil.rmtree(folder)
    folder.mkdir(exist_ok=True)


def _list(root: Path, path: Path, suffixes: Collection[str]) -> list[Path]:
    if (root / path).is_dir():
        names = [name for name in _match("**/*", root / path) if name.suffix.lower() in suffixes]
        # A subfolder may hold more texts, but also drafts, or a model with its held-out sentences.
        if nested := min((name for name in names if len(name.parts) > 1), default=None):
            raise InputError(
                f"{root / path}: has texts in subfolders, such as {nested}; "
                f'write "{path.as_posix()}/**/*{nested.suffix}" to take them, or "{path.as_posix()}/*{nested.suffix}"'
            )
        return [path / name for name in names]
    return [path] if (root / path).exists() else _match(str(path), root)


def _match(pattern: str, folder: Path) -> list[Path]:
    # `Path.glob` takes no absolute pattern, and lists hidden files.
    return list(map(Path, glob(pattern, root_dir=folder, recursive=True)))  # noqa: PTH207
