"""The figures in the README and in docs/results.md, from the result files."""

import json
import re
from pathlib import Path
from typing import Any

from ang_bocere.views.templates import render
from model_card.card import TEMPLATES
from model_card.measure import load_metrics
from training import RESULTS, ROOT

BENCHMARKS = ROOT / "experiments" / "results" / "benchmarks"
CURVE = BENCHMARKS.with_name("revised")
_FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- /figures -->)", re.DOTALL)


def render_pages() -> dict[Path, str]:
    figures = _collect()
    headline = render(TEMPLATES / "headline.md.jinja", **figures)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    return {
        ROOT / "README.md": _FIGURES.sub(lambda _: headline, readme),
        ROOT / "docs" / "results.md": render(TEMPLATES / "results.md.jinja", **figures),
    }


def _read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _collect() -> dict[str, Any]:
    figures = load_metrics() | {path.stem: _read(path) for path in BENCHMARKS.glob("*.json")}
    systems = figures["comparison"]["results"]
    probes = {
        f"`{name}`, {protocol}": {key: score for key, score in protocols[protocol].items() if key != "xpos"}
        for name, protocols in figures["probes"].items()
        for protocol in ("raw", "given")
    }
    return figures | {
        "probes": probes,
        "revised_scores": {
            genre: report["size"] | report["protocols"]["raw"] for genre, report in figures["revised"].items()
        },
        "revised_confidence": {
            f"{genre}, {kind}": row
            for genre, report in figures["revised"].items()
            for kind, row in report["confidence"].items()
        },
        "curve": _learning_curve(),
        "baseline_scores": {name: row["scores"] for name, row in systems.items()},
        "baseline_speeds": _speeds(systems),
        "speed": figures.get("speed") and figures["speed"] | {"table": _speeds(figures["speed"]["results"])},
        "oedt": _read(RESULTS / "oedt" / "test.json"),
        "training": _summarise(_read(RESULTS / "release" / "release.json")),
    }


def _speeds(systems: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    table = {}
    for name, row in systems.items():
        table[name] = {key: value for key, value in row.items() if key not in ("scores", "tried")}
        if "tried" in row:
            fastest = row["tried"][0]["settings"]
            table[name]["setting"] = ", ".join(f"`{key}={value}`" for key, value in fastest.items()) or "default"
    return table


def _learning_curve() -> dict[str, dict[str, dict[str, float]]]:
    runs = {name: _read(CURVE / f"{name}.json") for name in ("none", "quarter", "half", "all")}

    def row(name: str, scores: dict[str, float]) -> dict[str, float]:
        size = {"training_tokens": runs[name]["sizes"]["train"]["words"]}
        return size | {key: score for key, score in scores.items() if key not in ("tokens", "xpos")}

    return {
        "`gold` validation": {name: row(name, run["validation"]["raw"]) for name, run in runs.items()},
        "`revised` validation": {name: row(name, run["scores"]["spacy"]) for name, run in runs.items()},
    }


def _summarise(result: dict[str, Any]) -> dict[str, Any]:
    student = result["logs"]["student"][-1] | result["logs"]["segmenter"][-1]
    scores = {"Teaching": result["ensemble"], "Released": {name: student[name] for name in result["ensemble"]}}
    return {"minutes": result["seconds"] / 60, "scores": scores}
