"""Write the files that a training recipe reads."""

import json
from collections.abc import Iterable
from pathlib import Path

from ang_bocere.files import open_atomic
from ang_bocere.ud.conllu import format_conllu
from dataset_builder.dictionary.build import build_dictionary, uncorrected_dictionary
from dataset_builder.dictionary.listings import DICTIONARIES, Listing, read_dictionaries
from dataset_builder.sources.catalogue import TEXT_SOURCES
from dataset_builder.sources.texts import read_excerpts
from dataset_builder.treebank.contractions import contract
from dataset_builder.treebank.decontamination import HeldOut
from dataset_builder.treebank.gold import build_treebank
from dataset_builder.treebank.probes import read_pavia, read_rood
from dataset_builder.treebank.splits import read_repaired


def write_training_data(config: str, out: Path, *, conventions: bool = True) -> None:
    """Write the splits of `gold` or `oedt`, text decontaminated for them, the dictionary and the probes.

    The folder holds GPL and non-commercial text, so it is not for publishing.
    """
    conventions &= config == "gold"
    splits = (build_treebank() if conventions else read_repaired()).configs[config]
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
    treebanks = {"rood": read_rood(), **pavia, "train-contracted": list(contract(splits["train"])), **splits}
    for name, sentences in treebanks.items():
        write_file(out / f"{name}.conllu", [format_conllu(sentences)])


def sources_of(files: list[Path]) -> list[str]:
    """The sources behind some of the files that `write_training_data` wrote."""
    names: list[str] = []
    for file in files:
        if file.suffix == ".conllu":
            names.append(next((probe for probe in ("pavia", "rood") if file.stem.startswith(probe)), "oedt"))
        else:
            names += DICTIONARIES if file.stem == "dictionary" or file.suffix == ".json" else [file.stem]
    return names


def write_file(path: Path, pieces: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_atomic(path) as stream:
        stream.writelines(pieces)
