import numpy as np
import pytest

from ang_bocere.errors import InputError
from experiments import RESULTS
from experiments.pages.bootstrap import Estimate
from experiments.pages.plots import draw_plots
from experiments.pages.rendering import DOCS, render_pages
from experiments.pages.runs import Claim, Runs, claims_table


def test_the_pages_show_the_committed_results():
    for name, text in render_pages().items():
        assert (DOCS / name).read_text(encoding="utf-8") == text, "run `python -m experiments.pages`"


def test_the_plots_are_drawn(tmp_path):
    draw_plots(Runs(RESULTS / "study"), tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in (DOCS / "plots").iterdir()}


def test_a_missing_run_is_named(tmp_path):
    with pytest.raises(InputError, match="lacks the run"):
        render_pages(tmp_path)


def test_intervals_match_the_normal_theory_and_differences_are_paired():
    scores = np.random.default_rng(0).normal(80, 10, 100)
    base, better = (Estimate.of(values.mean(), values, [50] * 100) for values in (scores, scores + 0.5))
    margin = 1.96 * scores.std() / 10
    assert base.interval == pytest.approx((base.value - margin, base.value + margin), abs=0.2)
    assert f"{better - base:+}" == "+0.5 [+0.5, +0.5]"
    noise = Estimate.of(0.1, scores - 80, [50] * 100)
    claims = [Claim("a", "", better - base), Claim("b", "", base - better), Claim("c", "", noise, at_first="holds")]
    rows = claims_table(claims).splitlines()[2:]
    assert [row.split("|")[2].strip() for row in rows] == ["holds", "contradicted", "not shown †"]


def test_the_documents_scores_pool_to_the_reported_ones():
    for result in Runs(RESULTS / "study").results.values():
        scores = result["scores"]
        pooled = np.average(scores["documents"]["las"], weights=scores["documents"]["words"])
        assert pooled == pytest.approx(scores["spacy"]["las"], abs=0.3)
