"""Imports run one way."""

import ast
from graphlib import TopologicalSorter

from support import ROOT

# A part may import those in earlier rows, and the others in its own row so long as none of them imports it back.
ORDER = [
    "ang_bocere.about ang_bocere.errors ang_bocere.files",
    "ang_bocere.ud",
    "ang_bocere.lang",
    "ang_bocere.dictionary",
    "ang_bocere.formats",
    "ang_bocere.model",
    "ang_bocere.components",
    "ang_bocere.convert",
    "ang_bocere.analysis",
    "ang_bocere.scoring ang_bocere.search ang_bocere.views",
    "ang_bocere.editing",
    "ang_bocere.cli ang_bocere.__main__",
    "dataset_builder",
    "training",
    "model_card publishing",
    "experiments scripts",
    "space",
]
# The package's own file only names the weights, so anything may import it.
RANKS = {"ang_bocere.__init__": 0} | {part: rank for rank, row in enumerate(ORDER) for part in row.split()}
FOLDERS = {part.split(".")[0] for part in RANKS}


def part_of(module):
    folder, name, *_ = [*module.split("."), "__init__"]
    if folder != "ang_bocere":
        return folder
    is_part = (ROOT / folder / name).is_dir() or (ROOT / folder / f"{name}.py").exists()
    return f"{folder}.{name if is_part else '__init__'}"


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path}: has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports():
    """Each import of one part by another, with the file that has it."""
    for path in (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")):
        file = path.relative_to(ROOT)
        importer = part_of(".".join(file.with_suffix("").parts))
        for module in imported_by(path):
            if module.split(".")[0] in FOLDERS and part_of(module) != importer:
                yield importer, part_of(module), f"{file} imports {module}"


def test_no_part_imports_one_that_comes_after_it():
    assert [place for importer, imported, place in imports() if RANKS[imported] > RANKS[importer]] == []


def test_no_parts_import_one_another():
    needs = {part: set() for part in RANKS}
    for importer, imported, _ in imports():
        needs[importer].add(imported)
    assert set(TopologicalSorter(needs).static_order()) == set(RANKS)


def test_the_space_needs_only_the_wheel():
    assert {imported.split(".")[0] for importer, imported, _ in imports() if importer == "space"} == {"ang_bocere"}
