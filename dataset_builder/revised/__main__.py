"""Revise a batch: `python -m dataset_builder.revised COMMAND`. docs/data.md describes the steps.

`sheet` and `apply` run for every batch, so the other commands import what only they need, such as spaCy.
"""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from ang_bocere.errors import InputError, report_errors
from ang_bocere.ud.conllu import read_conllu
from dataset_builder.dictionary.build import build_dictionary
from dataset_builder.dictionary.correcting import write_corrections
from dataset_builder.revised.desk import ANSWER, DRAFT, MODEL, Batch
from dataset_builder.revised.entries import Entries
from dataset_builder.revised.sheet import Refusal
from dataset_builder.revised.store import AUDIT, AUDIT_DRAFTS, batch_path, write_batch

if TYPE_CHECKING:
    from dataset_builder.revised.treebank import Joiner


def draft(arguments: argparse.Namespace) -> None:
    """Choose the passages, and have a model draft them and the audit."""
    from ang_bocere.components.loading import load_model
    from dataset_builder.revised.audit import draft_audit
    from dataset_builder.revised.drafts import draft_held_out, draft_train

    nlp, joiner = load_model(arguments.model), _joiner()
    train = draft_train(nlp, joiner, verse=arguments.verse, prose=arguments.prose)
    for name, sentences in (*draft_held_out(nlp), *draft_audit(nlp, joiner), *train):
        Batch(arguments.desk, name).write(MODEL, sentences)


def sheet(arguments: argparse.Namespace) -> None:
    """Print a batch's sheet."""
    batch, entries = Batch(arguments.desk, arguments.batch), Entries(build_dictionary())
    batch.prepare(entries)
    print(*batch.lay_out(entries), sep="", end="")


def apply(arguments: argparse.Namespace) -> None:
    """Check a batch's answer, and store its labels and its new entries."""
    batch, entries = Batch(arguments.desk, arguments.batch), Entries(build_dictionary())
    try:
        revision = batch.revise(entries)
    except Refusal as refusal:
        raise InputError("\n".join([f"{batch.folder / ANSWER}: nothing was stored", *refusal.args])) from None
    if corrections := list(entries.corrections()):
        write_corrections(f"revised-{batch.name.replace('/', '-')}", corrections)
    write_batch(batch_path(batch.name), revision.sentences)
    if batch.kind == AUDIT:
        write_batch(batch_path(batch.name.replace(AUDIT, AUDIT_DRAFTS)), batch.read(DRAFT))
    print(*revision.remarks, sep="\n")


def settle(arguments: argparse.Namespace) -> None:
    """Make a batch of the differences between two revisions."""
    from dataset_builder.revised.second_looks import prepare_settlement

    joiner = _joiner()
    print(prepare_settlement(arguments.desk, arguments.name, joiner, Entries(joiner.dictionary)))


def faults(arguments: argparse.Namespace) -> None:
    """Make batches of the sentences of `gold` train that fail level 3."""
    from dataset_builder.revised.second_looks import prepare_faults

    print(*prepare_faults(arguments.desk, _joiner()), sep="\n")


def disputes(arguments: argparse.Namespace) -> None:
    """Make batches of the training sentences that a model firmly disputes."""
    from dataset_builder.revised.second_looks import prepare_disputes

    predictions = read_conllu(arguments.predictions)
    print(*prepare_disputes(arguments.desk, arguments.predictions.stem, _joiner(), predictions), sep="\n")


def score(_: argparse.Namespace) -> None:
    """Print the audit, and the agreement between the two revisions."""
    from dataset_builder.revised.audit import score_agreement, score_audit

    joiner = _joiner()
    print(json.dumps({"audit": score_audit(joiner), "agreement": score_agreement(joiner)}, indent=2))


def _joiner() -> "Joiner":
    from dataset_builder.revised.treebank import Joiner
    from dataset_builder.treebank.gold import build_treebank

    return Joiner(build_treebank().configs["gold"], build_dictionary())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m dataset_builder.revised", description="Revise a batch.")
    parser.add_argument("--desk", type=Path, default=Path("build/desk"), metavar="DIR", help="holds drafts and answers")
    subparsers = parser.add_subparsers(required=True)
    commands = {}
    for run in (draft, sheet, apply, settle, faults, disputes, score):
        commands[run] = subparsers.add_parser(run.__name__, help=run.__doc__)
        commands[run].set_defaults(run=run)
    commands[draft].add_argument("--model", metavar="DIR")
    commands[draft].add_argument("--verse", type=int, default=15_000, metavar="TOKENS")
    commands[draft].add_argument("--prose", type=int, default=22_000, metavar="TOKENS")
    for run in (sheet, apply):
        commands[run].add_argument("batch", help="such as train/001")
    commands[settle].add_argument("name", help="such as test-1")
    commands[disputes].add_argument("predictions", type=Path, help="CoNLL-U with the given words, ids and confidences")
    arguments = parser.parse_args()
    with report_errors("revised"):
        arguments.run(arguments)


if __name__ == "__main__":
    main()
