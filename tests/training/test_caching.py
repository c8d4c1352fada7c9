import importlib
import sys

import pytest

from training.data import fingerprints
from training.data.caching import Store

SOURCE = """
LIMIT = 1

class Network:
    def loss(self):
        return 2

def fit():
    return 3
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    (tmp_path / "staged").mkdir()
    for name, text in {"__init__.py": "", "steps.py": SOURCE, "rules.toml": "a = 1"}.items():
        (tmp_path / "staged" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(fingerprints, "ROOT", tmp_path)
    importlib.import_module("staged.steps")
    yield sys.modules["staged"]
    del sys.modules["staged"], sys.modules["staged.steps"]


def folders(store, package):
    steps = package.steps
    named = {"package": package, "module": steps, "class": steps.Network, "method": steps.Network.loss}
    named["function"] = steps.fit
    return {name: store.stage("x", "inputs", lambda _: None, code=[code]) for name, code in named.items()}


@pytest.mark.parametrize(
    ("file", "text", "rebuilt"),
    [
        ("steps.py", SOURCE.replace("    return 3", '    "Says why."\n\n    return (3)  # So does this.'), set()),
        ("steps.py", SOURCE.replace("1", "9"), {"package", "module"}),
        ("steps.py", SOURCE.replace("2", "9"), {"package", "module", "class", "method"}),
        ("steps.py", SOURCE.replace("3", "9"), {"package", "module", "function"}),
        ("rules.toml", "a = 2", {"package"}),
    ],
)
def test_a_stage_is_built_again_when_the_code_that_it_names_changes(package, tmp_path, file, text, rebuilt):
    before = folders(Store(tmp_path / "work"), package)
    (tmp_path / "staged" / file).write_text(text)
    after = folders(Store(tmp_path / "work"), package)
    assert {name for name in before if before[name] != after[name]} == rebuilt


def test_an_edit_during_a_run_does_not_file_the_old_codes_work_under_the_new(package, tmp_path):
    before, running = folders(Store(tmp_path / "work"), package), Store(tmp_path / "work")
    (tmp_path / "staged" / "steps.py").write_text(SOURCE.replace("3", "9"))
    assert folders(running, package) == before


def test_runs_share_a_stage_and_each_bears_its_cost(tmp_path):
    built = []

    def build(folder):
        built.append(folder)
        (folder / "log.jsonl").write_text('{"seconds": 100}')

    stores = [Store(tmp_path) for _ in range(3)]
    folders = [store.stage("vectors", inputs, build) for store, inputs in zip(stores, "aab", strict=True)]
    assert folders[0] == folders[1] != folders[2] and len(built) == 2
    assert all(store.account()["seconds"] >= 100 for store in stores)
