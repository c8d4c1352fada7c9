import pytest

from dataset_builder.repository import builtin
from training.data import inputs
from training.networks.checkpoint import CHECKPOINT
from training.recipes.planning import to_recipe


def inputs_of(folder, **data):
    return inputs.Inputs(to_recipe({"name": "toy", "data": {"corpus": "a", **data}}, "toy"), folder, folder / "data")


@pytest.fixture(autouse=True)
def code(monkeypatch):
    version = ["first"]
    monkeypatch.setattr(inputs, "builder_digest", lambda: version[0])
    return version


def test_other_code_builds_a_collection_again_and_leaves_no_old_file(code, tmp_path, monkeypatch):
    collection = builtin.Collection(lambda out: (out / f"{code[0]}.txt").touch(), list)
    monkeypatch.setitem(builtin.COLLECTIONS, "toy", collection)
    toy = inputs_of(tmp_path, builtin="toy")
    toy.build_collections()
    assert not toy.stale_collections()
    code[0] = "second"
    assert toy.stale_collections() == ["toy"]
    toy.build_collections()
    assert [path.name for path in (tmp_path / "data" / "toy").glob("*.txt")] == ["second.txt"]


def test_silver_is_labelled_by_the_recipes_teacher_and_again_by_a_new_one(tmp_path, monkeypatch):
    def write_silver(out, model):
        (out / "silver.conllu").write_text((model / CHECKPOINT).read_text())

    monkeypatch.setattr(inputs, "write_silver", write_silver)
    taught = inputs_of(tmp_path, silver_teacher="small")
    assert taught.silver_model.is_relative_to(tmp_path)
    taught.silver_model.mkdir(parents=True)
    for weights in ("old", "new"):
        (taught.silver_model / CHECKPOINT).write_text(weights)
        taught.build_collections()
        assert taught.file("silver.conllu").read_text() == weights
