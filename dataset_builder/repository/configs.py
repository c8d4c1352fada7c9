"""Everything that the dataset holds."""

from collections.abc import Iterator
from dataclasses import dataclass

import ang_bocere
from ang_bocere.formats.rows import Row, to_rows
from dataset_builder.dictionary.build import build_dictionary
from dataset_builder.repository.corpus import analyse_works
from dataset_builder.repository.dictionary import dictionary_rows
from dataset_builder.repository.report import Report, describe_dataset
from dataset_builder.repository.silver import build_silver
from dataset_builder.revised.treebank import Joiner, build_revised
from dataset_builder.sources.catalogue import OPEN_SOURCES, read_works
from dataset_builder.sources.pinned import describe
from dataset_builder.sources.texts import read_excerpts
from dataset_builder.sources.works import tidy
from dataset_builder.treebank.decontamination import HeldOut
from dataset_builder.treebank.gold import build_treebank
from dataset_builder.treebank.splits import SentencesBySplit


@dataclass
class Configs:
    """`rows` has each config's splits. The `treebanks` among them are written as CoNLL-U too."""

    rows: dict[str, dict[str, list[Row]]]
    treebanks: dict[str, SentencesBySplit]
    report: Report


def build_configs() -> Configs:
    treebank, dictionary = build_treebank(), build_dictionary()
    held_out = HeldOut.for_splits(treebank.configs["gold"])
    joiner = Joiner(treebank.configs["gold"], dictionary)
    works = [work for source in OPEN_SOURCES for work in read_works(source)]
    corpus = list(analyse_works(ang_bocere.load(), works))
    silver, filters = build_silver(corpus, held_out)

    treebanks = treebank.configs | {"revised": build_revised(joiner, held_out), "silver": {"train": silver}}
    rows = {name: {split: list(to_rows(part)) for split, part in splits.items()} for name, splits in treebanks.items()}
    rows["corpus"] = {"train": list(to_rows(sentence for _, sentences in corpus for sentence in sentences))}
    rows["dictionary"] = {"train": list(dictionary_rows(dictionary))}
    rows["raw"] = {"train": list(_raw_rows(held_out))}
    return Configs(rows, treebanks, describe_dataset(rows, treebank, joiner) | {"silver_filters": filters})


def _raw_rows(held_out: HeldOut) -> Iterator[Row]:
    for source in OPEN_SOURCES:
        shared = {"work": source, "licence": describe(source)["licence"]}
        for number, excerpt in enumerate(held_out.remove_from(read_excerpts(source)), start=1):
            yield from ({"text": tidy(text), "document": f"{source}-{number}", **shared} for text in excerpt.sentences)
