"""The report that lies beside a trained model, and the held-out sentences that it is about."""

from dataclasses import replace
from pathlib import Path

from ang_bocere.files import open_atomic
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.views.tables import format_scores
from training.data.treebanks import Splits, join
from training.runs.results import Result

INPUTS = {"raw": "from running text", "given": "with tokens and sentences given"}


def headline(result: Result) -> str:
    scores = result["scores"]
    title = f"{scores['split'].capitalize()}, {INPUTS[scores['input']]}"
    return format_scores(title, {"spaCy's scorer": scores["spacy"], "conll18": scores["conll18"]})


def write_report(result: Result, splits: Splits, folder: Path) -> None:
    scores = result["scores"]
    sections = [
        f"# {result['recipe']['name']}",
        headline(result),
        "spaCy's scorer leaves punctuation out of UAS and LAS and counts subtypes. conll18 does the reverse.",
        "## Data",
        format_scores("Split", result["sizes"]),
        "## Known and unknown words",
        "A word is known if the training split has it, once its spelling is normalised. Punctuation is left out.",
        format_scores("Words", scores["familiarity"]),
        "## Texts",
        format_scores("Text (conll18)", scores["texts"]),
        *(["## Tags", format_scores("Tag", scores["tags"])] if scores["tags"] else []),
    ]
    with open_atomic(folder / "report.md") as stream:
        stream.write("\n\n".join(sections) + "\n")

    # Texts number their sentences alike, so the ids are made anew.
    held_out = [replace(s, comments=list(s.comments)) for s in join(splits.scored)]
    for number, sentence in enumerate(held_out, start=1):
        sentence.set("sent_id", str(number))
    with open_atomic(folder / "held-out.conllu") as stream:
        stream.write(format_conllu(held_out))
