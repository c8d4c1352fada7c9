"""Rewrite the figures in the README and the docs: `python -m model_card [--measure]`."""

import argparse
import json

from ang_bocere.errors import report_errors
from model_card.measure import METRICS, measure
from model_card.pages import render_pages


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m model_card", description="Rewrite the figures in the docs.")
    parser.add_argument("--measure", action="store_true", help="first score the released weights, on test too")
    arguments = parser.parse_args()
    with report_errors("model_card"):
        if arguments.measure:
            METRICS.write_text(json.dumps(measure(), indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
        for path, text in render_pages().items():
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
