"""The collections that a recipe can name as `builtin`. Each is a folder of files made from the pinned sources."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import spacy

import ang_bocere
from ang_bocere.errors import InputError
from ang_bocere.ud.check import check_tree
from ang_bocere.ud.conllu import format_conllu, read_conllu
from dataset_builder.repository.corpus import analyse_works
from dataset_builder.repository.silver import build_silver
from dataset_builder.repository.training_data import sources_of, write_file, write_training_data
from dataset_builder.sources.books import BOOKS
from dataset_builder.sources.catalogue import OPEN_SOURCES, read_works
from dataset_builder.sources.held_out import may_train
from dataset_builder.sources.pinned import fetch, load_table
from dataset_builder.sources.texts import read_modern_english
from dataset_builder.treebank.decontamination import HeldOut
from dataset_builder.treebank.splits import read_repaired

TABLE = load_table(__file__, "builtin")
SILVER = "silver"


class Collection(NamedTuple):
    """`sources_of` names the sources behind some of the files that `write` wrote."""

    write: Callable[[Path], None]
    sources_of: Callable[[list[Path]], list[str]]


def write_silver(out: Path, model: Path = ang_bocere.WEIGHTS) -> None:
    works = [work for source in OPEN_SOURCES for work in read_works(source) if may_train(work)]
    held_out = HeldOut.for_splits(read_repaired().configs["gold"])
    silver, _ = build_silver(analyse_works(spacy.load(model), works), held_out)
    write_file(out / "silver.conllu", [format_conllu(silver)])


def _write_upstream_lemmas(out: Path) -> None:
    for split, sentences in read_repaired(repair_lemmas=False).configs["gold"].items():
        write_file(out / f"upstream-lemmas-{split}.conllu", [format_conllu(sentences)])


def _write_modern(source: str, out: Path) -> None:
    """All of a UD treebank's files as one, without the sentences whose heads are no tree, and its bare text."""
    sentences = [s for path in fetch(source) for s in read_conllu(path) if not any(check_tree(s))]
    write_file(out / f"{source}.conllu", [format_conllu(sentences)])
    write_file(out / f"{source}.txt", (" ".join(sentence.forms) + "\n" for sentence in sentences))


def _write_english_books(out: Path) -> None:
    paragraphs = (sentences for book in BOOKS for sentences in read_modern_english(book))
    write_file(out / "english-books.txt", ("\n".join(sentences) + "\n\n" for sentences in paragraphs))


def _write_slavic(out: Path) -> None:
    """`SPLIT/VARIETY/TEXT.conllu`."""
    for path in fetch("oldslavnet"):
        text, split = path.stem.replace("-ud-", "_").rsplit("_", 1)
        folder = out / split / ("south" if text in TABLE["south_slavic"] else "east")
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / f"{text}.conllu")


def _write_plays(out: Path) -> None:
    for path in fetch("earlyprint"):
        copy = out / TABLE["plays"][path.stem]
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, copy)


def _from(*sources: str) -> Callable[[list[Path]], list[str]]:
    return lambda _: list(sources)


COLLECTIONS = {
    **{config: Collection(partial(write_training_data, config), sources_of) for config in ("gold", "oedt")},
    "gold-repaired": Collection(partial(write_training_data, "gold", conventions=False), sources_of),
    SILVER: Collection(write_silver, _from("oedt", *OPEN_SOURCES)),
    "upstream-lemmas": Collection(_write_upstream_lemmas, _from("oedt")),
    **{source: Collection(partial(_write_modern, source), _from(source)) for source in TABLE["modern"]},
    "english-books": Collection(_write_english_books, _from(*BOOKS)),
    "oldslavnet": Collection(_write_slavic, _from("oldslavnet")),
    "earlyprint": Collection(_write_plays, _from("earlyprint")),
}


def find_collection(name: str) -> Collection:
    if name not in COLLECTIONS:
        raise InputError(f"there is no builtin collection {name!r}; choose from {', '.join(COLLECTIONS)}")
    return COLLECTIONS[name]
