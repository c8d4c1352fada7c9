"""Fill the pages' templates."""

from pathlib import Path

from ang_bocere.views.templates import render
from experiments import RESULTS
from experiments.pages import ablation, slavic, study, taggers, transfer
from experiments.pages.runs import Runs
from training import ROOT

DOCS = ROOT / "docs"
TEMPLATES = Path(__file__).with_name("templates")
EXPERIMENTS = ("study", "ablation", "transfer", "slavic", "scots", "tagging")


def render_pages(results: Path = RESULTS) -> dict[str, str]:
    runs = {name: Runs(results / name) for name in EXPERIMENTS}
    values = {
        "runs": runs,
        "study": study.tables(runs["study"]),
        "ablation": ablation.tables(runs["ablation"]),
        "transfer": transfer.tables(runs["transfer"]),
        "slavic": slavic.tables(runs["slavic"]),
        "scots": taggers.workflow_tables(runs["scots"]),
        "scenarios": taggers.scenario_table(runs["tagging"]),
    }
    return {template.stem: render(template, **values) for template in sorted(TEMPLATES.glob("*.jinja"))}
