"""The study's learning curves, and its scores during training."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from experiments.pages.runs import WITH_MEAN, Runs
from experiments.pages.study import ARCHITECTURES, LARGEST, SIZES, title
from training.runs.results import Result

DOTS_PER_INCH = 100
MARKERS = "os^D"


def draw_plots(runs: Runs, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, figure in (("learning-curves", _learning_curves(runs)), ("training", _during_training(runs))):
        figure.savefig(folder / f"{name}.png", dpi=DOTS_PER_INCH)


def _learning_curves(runs: Runs) -> Figure:
    figure = Figure(figsize=(12, 6), layout="constrained")
    for axes, (metric, heading) in zip(figure.subplots(2, 4).flat, WITH_MEAN.items(), strict=True):
        for name, marker in zip(ARCHITECTURES, MARKERS, strict=True):
            estimates = [runs.estimate(f"{name}-{size}", metric) for size in SIZES]
            axes.plot(SIZES, [e.value for e in estimates], marker=marker, markersize=4, label=title(runs, name))
            axes.fill_between(SIZES, *zip(*(e.interval for e in estimates), strict=True), alpha=0.15)
        axes.set_title(heading)
        axes.set_xticks(SIZES, [f"{size // 1000}k" for size in SIZES])
        axes.grid(alpha=0.3)
    figure.supxlabel("Training words")
    figure.supylabel("Test score (%)")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=len(ARCHITECTURES))
    return figure


def _during_training(runs: Runs) -> Figure:
    figure = Figure(figsize=(12, 5), layout="constrained")
    grid = figure.subplots(2, len(LARGEST), sharex="col")
    for (above, below), (name, run) in zip(grid.T, LARGEST.items(), strict=True):
        log = _log(runs[run])
        for axes, key in ((above, "loss"), (below, "uas"), (below, "las")):
            points = [(entry["step"], entry[key]) for entry in log if key in entry]
            axes.plot(*zip(*points, strict=True), label=key.upper())
            axes.grid(alpha=0.3)
        above.set(title=title(runs, name), ylim=(0, None))
        below.set(xlabel="Step", ylim=(0, 100))
    grid[0, 0].set_ylabel("Training loss")
    grid[1, 0].set_ylabel("Validation score (%)")
    grid[1, 0].legend(loc="lower right")
    return figure


def _log(result: Result) -> list[dict[str, Any]]:
    """spaCy's log, in the form of ours. Its first loss is of one step, and its others are sums of many."""
    return result["logs"].get("student") or [
        {"step": entry["step"], "uas": entry["scores"]["dep_uas"], "las": entry["scores"]["dep_las"]}
        | ({"loss": sum(entry["losses"].values())} if entry["step"] else {})
        for entry in result["logs"]["pipeline"]
    ]
