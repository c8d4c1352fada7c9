"""Read what a recipe names: treebanks, unlabelled text and a dictionary."""

import csv
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import spacy
from spacy.language import Language

from ang_bocere.check import read_checked, read_inventory
from ang_bocere.formats.files import read_text, split_lines
from ang_bocere.references import is_blank
from ang_bocere.sentence import Sentence
from ang_bocere.spelling import Spelling
from dataset_builder.dictionaries import Entry
from training.recipe import Recipe

# Consecutive sentences, each a list of plain forms.
Passage = list[list[str]]


@dataclass
class Corpus:
    spelling: Spelling
    train: list[Sentence]
    validation: list[Sentence]
    passages: list[Passage]
    dictionary: list[Entry]


def load_corpus(recipe: Recipe, root: Path) -> Corpus:
    data = recipe.data
    nlp = spacy.blank(recipe.language)
    if data.spelling:
        spelling = Spelling.from_toml(root / data.spelling)
    else:
        spelling = getattr(nlp.Defaults, "spelling", Spelling({}))
    inventory = read_inventory(data.labels_from and root / data.labels_from)
    return Corpus(
        spelling=spelling,
        train=[sentence for path in data.train for sentence in read_checked(root / path, inventory)],
        validation=read_checked(root / data.validation, inventory),
        passages=[passage for path in data.text for passage in _read_passages(root / path, nlp, spelling)],
        dictionary=_read_dictionary(root / data.dictionary) if data.dictionary else [],
    )


def _read_passages(path: Path, nlp: Language, spelling: Spelling) -> list[Passage]:
    """One sentence a line, and an empty line wherever the text does not run on."""
    passages = []
    for has_text, lines in groupby(split_lines(read_text(path)), key=lambda line: not is_blank(line + " ")):
        if has_text:
            forms = ([t.text for t in nlp.make_doc(line) if not is_blank(t.text)] for line in lines)
            passages.append([spelling.plain_forms(sentence) for sentence in forms])
    return passages


def _read_dictionary(path: Path) -> list[Entry]:
    rows = csv.DictReader(split_lines(read_text(path)), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Entry(*(row.get(column) or "_" for column in Entry._fields)) for row in rows]
