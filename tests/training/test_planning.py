import pytest

from ang_bocere.errors import InputError
from experiments import RESULTS
from experiments.pages.runs import Runs
from training.recipes.planning import find_recipe, plan
from training.recipes.schema import Schedule, Spacy
from training.runs.results import recorded_recipe

EXPERIMENTS = {name: name for name in ("study", "ablation", "transfer", "slavic", "tagging")} | {
    "scots": "scots-workflow"
}
# Version 1.1.0 recorded the results. It had one `gold`, without conventions, and its own weights labelled the silver.
MOVED = {"data": {"builtin", "silver_teacher"}}
BASE = 'name = "toy"\ndata.corpus = "texts"\n'


def planned(folder, text):
    (folder / "recipe.toml").write_text(text)
    return plan(folder / "recipe.toml")


def test_runs_inherit_vary_and_fold(tmp_path):
    runs = planned(
        tmp_path,
        BASE
        + """
        [runs.a]
        student = { epochs = 3, depth = 1 }
        [runs.b]
        like = "a"
        student.depth = 4
        vectors = false
        vary.seed = [1, 2]
        [runs.c]
        data.folds = 2
        """,
    )
    assert list(runs) == ["a", "b-1", "b-2", "c-fold1", "c-fold2"]
    assert (runs["b-2"].student.epochs, runs["b-2"].student.depth, runs["b-2"].seed) == (3, 4, 2)
    assert (runs["b-2"].vectors, runs["c-fold2"].data.fold) == (None, 2)


def test_other_files_do_not_inherit_a_tagset(tmp_path):
    runs = planned(
        tmp_path,
        'name = "toy"\ndata.corpus = { files = "a", tagset = "claws7.toml" }\n'
        "runs.fewer.data.corpus.words = 5\nruns.other.data.corpus.files = 'b'",
    )
    assert runs["fewer"].data.corpus[0].tagset and not runs["other"].data.corpus[0].tagset


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "release"\n[student]\nepohcs = 1', "student.epohcs"),
        ('extends = "recipe.toml"', "extends itself"),
        ('name = "toy"\ndata.train = "a"', "give `corpus`, or both"),
        (BASE + '[runs.a]\nlike = "b"', "no earlier run"),
        (BASE + '[runs."../a"]', "cannot name a run"),
        (BASE + 'hub_language = "Scots"', "hub_language: .*ISO 639"),
        (BASE + "vary.seed = 1", "takes a list"),
        (BASE + 'start.model = "a"\nteachers.count = 2', "takes the place of"),
        (BASE + "vectors = false\ntag_neighbours = 5", "keep `vectors`"),
    ],
)
def test_mistakes_are_named(text, message, tmp_path):
    with pytest.raises(InputError, match=f"recipe.toml: .*{message}"):
        planned(tmp_path, text)


def test_the_variants_of_the_distilled_recipe():
    distilled, oedt, gold_syntax = (plan(find_recipe(name))[""] for name in ("distilled", "oedt", "gold-syntax"))
    assert oedt.data.train == gold_syntax.data.train == distilled.data.train
    assert distilled.student.silver_syntax and not gold_syntax.student.silver_syntax
    assert distilled.noise.respellings


@pytest.mark.parametrize(("folder", "name"), EXPERIMENTS.items())
def test_the_committed_results_are_those_of_the_recipes_and_every_stage_is_capped(folder, name):
    runs, results = plan(find_recipe(name)), Runs(RESULTS / folder).results
    recorded = {name: recorded_recipe(result, name).model_dump(exclude=MOVED) for name, result in results.items()}
    assert recorded == {name: recipe.model_dump(exclude=MOVED) for name, recipe in runs.items()}
    for recipe in runs.values():
        stages = [section for _, section in recipe if isinstance(section, Schedule | Spacy)]
        assert stages and all(stage.max_steps for stage in stages)


def test_the_pavia_runs_see_no_oedt_labels():
    for name, result in Runs(RESULTS / "transfer").results.items():
        assert name.startswith("gold") == ("train.conllu" in result["data_hashes"])


@pytest.mark.parametrize("name", [*EXPERIMENTS.values(), "distilled", "small", "oedt", "gold-syntax", "older-scots"])
def test_the_recorded_recipes_take_no_conventions_and_no_labels_of_the_released_model(name):
    for recipe in plan(find_recipe(name)).values():
        assert not {"gold", "revised", "silver"} & set(recipe.data.builtin)
