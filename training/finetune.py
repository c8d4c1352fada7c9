"""Fine-tune a model on corrected CoNLL-U: `python -m training.finetune FILE --out DIR`."""

import argparse
from pathlib import Path

from ang_bocere.errors import report_errors
from ang_bocere.ud.check import read_checked, read_inventory
from ang_bocere.views.tables import format_scores
from training.recipes.schema import Source
from training.runs.adaptation import DEFAULT_PULL, choose_sentences, finetune


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m training.finetune", description="Fine-tune a model on your corrections."
    )
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="CoNLL-U; if any sentences are marked as checked, only those count")
    add("--out", type=Path, required=True, metavar="DIR", help="becomes the model folder")
    add("--held-out", type=Path, metavar="FILE", help="score on this file, instead of every fifth sentence of FILE")
    add("--model", type=Path, metavar="DIR", help="start from a folder that training wrote, not the released model")
    add("--labels-from", type=Path, metavar="CORPUS", help="allow this corpus's labels, not UD's")
    add("--pull", type=float, default=DEFAULT_PULL, help="how strongly the model is held to its old answers")
    add("--licence", default="unknown", help="the licence of FILE, such as CC-BY-4.0, for the model's card")
    arguments = parser.parse_args()
    with report_errors("finetune"):
        inventory = read_inventory(arguments.labels_from)
        given = read_checked(arguments.held_out, inventory) if arguments.held_out else None
        train, held_out = choose_sentences(read_checked(arguments.file, inventory), given, str(arguments.file))
        print(f"Training on {len(train)} sentences, and scoring on {len(held_out)} others.")
        scores = finetune(
            train,
            held_out,
            arguments.out,
            source=Source(title=arguments.file.name, licence=arguments.licence),
            base=arguments.model,
            pull=arguments.pull,
            learn_held_out=given is None,
        )
    if scores:
        print(format_scores("Held out, tokens and sentences given", scores))
    if held_out and given is None:
        print(f"The model in {arguments.out} has since learnt from all {len(train) + len(held_out)} sentences.")


if __name__ == "__main__":
    main()
