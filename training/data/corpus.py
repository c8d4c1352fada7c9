"""Read what a recipe names: treebanks, unlabelled text and a dictionary."""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from random import Random

import spacy
from spacy.language import Language

from ang_bocere.dictionary import Dictionary
from ang_bocere.errors import InputError
from ang_bocere.files import read_text, split_lines
from ang_bocere.lang.blanks import is_blank
from ang_bocere.lang.spelling import Spelling, is_punctuation
from dataset_builder.dictionary.listings import Listing
from dataset_builder.treebank.decontamination import HeldOut
from training.data.caching import Store
from training.data.inputs import Inputs
from training.data.noise import Respeller
from training.data.treebanks import Splits, load_splits
from training.recipes.planning import read_toml
from training.recipes.schema import BaseRecipe, Data

# Consecutive sentences, each a list of plain forms.
FormLists = list[list[str]]
_TOKENS = "tokens.json"


@dataclass
class Corpus:
    """Teachers label the `passages`. The `extra` sentences serve only the vectors and pretraining."""

    spelling: Spelling
    splits: Splits
    passages: list[FormLists]
    extra: FormLists
    dictionary: list[Listing] | Dictionary
    # What the network reads of a dictionary comes from this one.
    network_dictionary: list[Listing] | Dictionary

    @property
    def text(self) -> FormLists:
        return [sentence for passage in self.passages for sentence in passage] + self.extra

    def unlabelled(self, data: Data) -> FormLists:
        """What the vocabulary, the vectors and pretraining read."""
        train = [] if data.text_only else self.splits.train
        return [self.spelling.plain_forms(sentence.forms) for sentence in train] + self.text


def load_corpus(recipe: BaseRecipe, inputs: Inputs, store: Store) -> Corpus:
    """Unlabelled text loses each sentence that shares a 4-gram with the validation or the test split."""
    data = recipe.data
    nlp = _blank(recipe.language)
    default = getattr(nlp.Defaults, "spelling", Spelling({}))
    spelling = _read_spelling(inputs.file(data.spelling)) if data.spelling else default
    splits = load_splits(data, inputs, spelling)

    def tokenise(text: str) -> list[str]:
        return spelling.plain_forms([token.text for token in nlp.make_doc(text) if not is_blank(token.text)])

    held_out = HeldOut(splits.held_out, lambda text: _norms(tokenise(text)))

    def clean(passage: FormLists) -> Iterator[FormLists]:
        runs = groupby(passage, lambda sentence: held_out.holds(_norms(sentence)))
        return (list(run) for overlaps, run in runs if not overlaps)

    def read(name: str, paths: list[Path]) -> list[FormLists]:
        texts = [read_text(file) for path in paths for file in inputs.texts(path).values()]

        def build(folder: Path) -> None:
            tokenised = [list(map(tokenise, lines)) for text in texts for lines in _divide(text)]
            (folder / _TOKENS).write_text(json.dumps(tokenised))

        if not texts:
            return []
        folder = store.stage(name, [recipe.language, spelling.table, texts], build)
        return [run for passage in json.loads((folder / _TOKENS).read_text()) for run in clean(passage)]

    passages, extra = read("text", data.text), read("extra-text", data.extra_text)
    if data.spelling_variants:
        respell = Respeller(recipe.noise.respellings, data.spelling_variants, Random(recipe.seed))
        extra += [run for passage in passages for run in clean(list(map(respell, passage)))]
    dictionary = _read_dictionary(inputs.file(data.dictionary)) if data.dictionary else []
    for_network = _read_dictionary(inputs.file(data.network_dictionary)) if data.network_dictionary else dictionary
    extra_sentences = [sentence for passage in extra for sentence in passage]
    return Corpus(spelling, splits, passages, extra_sentences, dictionary, for_network)


def _blank(language: str) -> Language:
    try:
        return spacy.blank(language)
    except ImportError:
        raise InputError(
            f'spaCy has no tokenizer for the language {language!r}; set `language` to a related one, or to "xx"'
        ) from None


def _norms(plain_forms: list[str]) -> list[str]:
    return [form.lower() for form in plain_forms if not is_punctuation(form)]


def _read_spelling(path: Path) -> Spelling:
    table = read_toml(path)
    try:
        return Spelling(table)
    except (ValueError, TypeError, re.error) as error:
        raise InputError(f"{path}: is no spelling table: {error}; compare ang_bocere/lang/spelling.toml") from None


def _divide(text: str) -> Iterator[list[str]]:
    """One sentence a line, and an empty line wherever the text does not run on."""
    runs = groupby(split_lines(text), key=lambda line: not is_blank(line + " "))
    return (list(lines) for has_text, lines in runs if has_text)


def _read_dictionary(path: Path) -> list[Listing] | Dictionary:
    """A list of forms in TSV, or the entries that the dataset builder writes."""
    if path.suffix == ".json":
        return Dictionary(**json.loads(read_text(path)))
    rows = csv.DictReader(split_lines(read_text(path)), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Listing(*(row.get(column) or "_" for column in Listing._fields)) for row in rows]
