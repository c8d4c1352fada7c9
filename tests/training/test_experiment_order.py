import pytest

from training.runs import experiment

RECIPE = """
name = "toy"
data.corpus = "a.conllu"
runs.base = {}
runs.other = {}
runs.warm.start.model = "base"
runs.warmer.start.model = "warm"
"""


@pytest.mark.parametrize(
    ("only", "expected"), [("*", ["base", "other", "warm", "warmer"]), ("warmer", ["base", "warm", "warmer"])]
)
def test_a_run_comes_after_the_one_that_it_starts_from(only, expected, tmp_path, monkeypatch):
    started = []

    def carry_out(_, run):
        started.append(run.out.name)
        return {"name": run.out.name}

    monkeypatch.setattr(experiment, "_in_own_process", carry_out)
    (tmp_path / "a.conllu").touch()
    (tmp_path / "recipe.toml").write_text(RECIPE)
    results = experiment.follow(tmp_path / "recipe.toml", tmp_path / "out", only=only)
    assert started == expected
    assert results["warmer"] == {"name": "warmer"}
