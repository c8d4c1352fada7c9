"""`bocere evaluate`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ang_bocere.cli.arguments import add_labels, add_model
from ang_bocere.cli.inputs import load_pipeline, report_faults, say
from ang_bocere.errors import InputError
from ang_bocere.files import read_text
from ang_bocere.ud.check import Inventory, check_sentence, read_inventory
from ang_bocere.ud.lenient import parse_leniently
from ang_bocere.ud.sentence import Sentence
from ang_bocere.views.tables import format_scores

TITLES = {
    "entities": "Entity",
    "familiarity": "Word form",
    "genres": "Genre",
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

    gold, left_out = _read_gold(arguments.gold, read_inventory(arguments.labels_from))
    report = evaluate(load_pipeline(arguments), gold)
    report["size"]["left_out"] = left_out
    if foreign := ", ".join(map(str.upper, report["foreign_tagsets"])):
        say(f"{arguments.gold}: not scored, since most of the labels are not the model's: {foreign}")
    print(json.dumps(report, indent=2, ensure_ascii=False) if arguments.json else _format(report, arguments.gold))
    return 0


def _read_gold(path: Path, inventory: Inventory) -> tuple[list[Sentence], int]:
    """The sentences that can be scored, and the number of those that cannot."""
    sentences = list(report_faults(parse_leniently(read_text(path), str(path)), str(path), "left out"))
    gold = [sentence for sentence in sentences if not sentence.damage]
    if not gold:
        raise InputError(f"{path}: holds no sentences that can be scored; give a CoNLL-U file")
    if faulty := sum(any(check_sentence(sentence, inventory)) for sentence in gold):
        say(
            f"warning: {path}: {faulty:,} of the {len(gold):,} sentences that are scored had faults in their labels "
            "or comments, and count as they stand (`bocere check` lists every fault)"
        )
    return gold, len(sentences) - len(gold)


def _format(report: dict[str, Any], path: Path) -> str:
    size = report["size"]
    sections = [
        f"{path}: {size['sentences']:,} sentences, {size['words']:,} words",
        format_scores("Protocol", report["protocols"]),
        "The tables below follow the raw protocol.",
        *([format_scores("Lemmas", {"all": report["lemmas"]})] if report["lemmas"] else []),
        *([format_scores("Crossing arcs", {"all": report["crossing_arcs"]})] if report["relations"] else []),
        *(format_scores(title, report[key]) for key, title in TITLES.items() if report[key]),
    ]
    return "\n\n".join(sections)
