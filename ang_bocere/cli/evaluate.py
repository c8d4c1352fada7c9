"""`bocere evaluate`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ang_bocere.cli.arguments import add_labels, add_model
from ang_bocere.cli.inputs import load_pipeline
from ang_bocere.ud.check import read_checked, read_inventory
from ang_bocere.views.tables import format_scores

TITLES = {
    "familiarity": "Word form",
    "works": "Work",
    "confidence": "Confidence",
    "tags": "UPOS",
    "fine_tags": "XPOS",
    "features": "Feature",
    "relations": "Relation",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", type=Path, metavar="GOLD.conllu")
    add_model(parser)
    add_labels(parser)
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")


def run(arguments: Namespace) -> int:
    from ang_bocere.scoring.evaluation import evaluate

    gold = read_checked(arguments.gold, read_inventory(arguments.labels_from))
    report = evaluate(load_pipeline(arguments), gold)
    if arguments.json:
        print(json.dumps(report, indent=2, ensure_ascii=False))
        return 0
    size = report["size"]
    sections = [
        f"{arguments.gold}: {size['sentences']:,} sentences, {size['words']:,} words",
        format_scores("Protocol", report["protocols"]),
        "The tables below follow the raw protocol.",
        *([format_scores("Crossing arcs", {"all": report["crossing_arcs"]})] if report["relations"] else []),
        *(format_scores(title, report[key]) for key, title in TITLES.items() if report[key]),
    ]
    print("\n\n".join(sections))
    return 0
