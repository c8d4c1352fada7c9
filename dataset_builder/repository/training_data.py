"""Write the files that a training recipe reads."""

import json
from collections.abc import Iterable
from pathlib import Path

from ang_bocere.files import open_atomic
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.sentence import Sentence
from dataset_builder.dictionary.build import build_dictionary, uncorrected_dictionary
from dataset_builder.dictionary.listings import DICTIONARIES, Listing, read_dictionaries
from dataset_builder.revised.treebank import Joiner, build_revised, correct_gold
from dataset_builder.sources.catalogue import OPEN_SOURCES, TEXT_SOURCES
from dataset_builder.sources.entities import read_entities
from dataset_builder.sources.texts import read_excerpts
from dataset_builder.treebank.contractions import contract
from dataset_builder.treebank.decontamination import HeldOut
from dataset_builder.treebank.gold import build_treebank
from dataset_builder.treebank.probes import read_pavia, read_rood
from dataset_builder.treebank.splits import SentencesBySplit, read_repaired

# By the first word of a file's name. The other treebanks are made from `oedt`.
SOURCES_OF_TREEBANKS = {"pavia": ["pavia"], "rood": ["rood"], "entities": ["echoe-tei"], "revised": [*OPEN_SOURCES]}


def write_training_data(config: str, out: Path, *, conventions: bool = True) -> None:
    """Write the splits of `gold` or `oedt`, text decontaminated for them, the dictionary and the probes.

    With the conventions come our own labels. The folder holds GPL and non-commercial text, so it is not for publishing.
    """
    conventions &= config == "gold"
    treebank = build_treebank() if conventions else None
    splits = (treebank or read_repaired()).configs[config]
    held_out = HeldOut.for_splits(splits, revised=conventions)
    for source in TEXT_SOURCES:
        passages = held_out.remove_from(read_excerpts(source))
        write_file(out / "text" / f"{source}.txt", ("\n".join(p.sentences) + "\n\n" for p in passages))
    write_file(out / "dictionary.tsv", ("\t".join(row) + "\n" for row in [Listing._fields, *read_dictionaries()]))
    if conventions:
        # The entries are shaped by `gold` train, and so are only for recipes that train on it.
        for name, build in (("entries", build_dictionary), ("uncorrected-entries", uncorrected_dictionary)):
            write_file(out / f"{name}.json", [json.dumps(build().to_json(), ensure_ascii=False)])
    pavia = {f"pavia-{name}": part for name, part in read_pavia().items()}
    treebanks = {"rood": read_rood(), **pavia, **splits, **(_own_labels(splits, held_out) if conventions else {})}
    treebanks["train-contracted"] = list((treebank.contract if treebank else contract)(treebanks["train"]))
    for name, sentences in treebanks.items():
        write_file(out / f"{name}.conllu", [format_conllu(sentences)])


def _own_labels(gold: SentencesBySplit, held_out: HeldOut) -> dict[str, list[Sentence]]:
    """`revised`, ECHOE's names, and `gold` train with our corrections."""
    joiner = Joiner(gold, build_dictionary())
    parts = {"revised": build_revised(joiner, held_out), "entities": read_entities(held_out.overlaps)}
    files = {f"{name}-{split}": part for name, splits in parts.items() for split, part in splits.items()}
    return files | {"train": correct_gold(joiner)}


def sources_of(files: list[Path]) -> list[str]:
    """The sources behind some of the files that `write_training_data` wrote."""
    names: list[str] = []
    for file in files:
        if file.suffix == ".conllu":
            names += SOURCES_OF_TREEBANKS.get(file.stem.partition("-")[0], ["oedt"])
        else:
            names += DICTIONARIES if file.stem == "dictionary" or file.suffix == ".json" else [file.stem]
    return names


def write_file(path: Path, pieces: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_atomic(path) as stream:
        stream.writelines(pieces)
