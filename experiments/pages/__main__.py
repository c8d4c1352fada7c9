"""Write the experiments' pages and plots: `python -m experiments.pages`."""

import argparse
from pathlib import Path

from ang_bocere.errors import report_errors
from experiments import RESULTS
from experiments.pages.plots import draw_plots
from experiments.pages.rendering import DOCS, render_pages
from experiments.pages.runs import Runs


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m experiments.pages", description="Write the experiments' pages.")
    parser.add_argument("--results", type=Path, default=RESULTS, metavar="DIR", help="has a folder for each experiment")
    parser.add_argument("--out", type=Path, default=DOCS, metavar="DIR", help="(default: the project's docs)")
    arguments = parser.parse_args()
    with report_errors("pages"):
        pages = render_pages(arguments.results)
        draw_plots(Runs(arguments.results / "study"), arguments.out / "plots")
        for name, text in pages.items():
            (arguments.out / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
