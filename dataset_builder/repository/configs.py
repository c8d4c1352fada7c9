"""Everything that the dataset holds, and the report on how it was made."""

from dataclasses import dataclass
from typing import Any

import ang_bocere
from ang_bocere.formats.rows import Row
from dataset_builder.repository.silver import build_silver, name_passages
from dataset_builder.sources.catalogue import OPEN_SOURCES
from dataset_builder.sources.pinned import describe
from dataset_builder.sources.texts import read_excerpts
from dataset_builder.treebank.decontamination import HeldOut
from dataset_builder.treebank.gold import build_treebank
from dataset_builder.treebank.report import describe_conventions, describe_repairs
from dataset_builder.treebank.splits import SentencesBySplit


@dataclass
class Corpora:
    treebanks: dict[str, SentencesBySplit]
    raw: list[Row]
    report: dict[str, Any]


def build_corpora() -> Corpora:
    treebank = build_treebank()
    held_out = HeldOut.for_splits(treebank.configs["gold"])
    passages = [passage for source in OPEN_SOURCES for passage in read_excerpts(source)]
    silver, filters = build_silver(ang_bocere.load(), passages, held_out)
    treebanks = treebank.configs | {"silver": {"train": silver}}

    clean = list(held_out.remove_from(passages))
    raw = [
        {
            "text": text,
            "document": name,
            "work": passage.work.source,
            "licence": describe(passage.work.source)["licence"],
        }
        for passage, name in zip(clean, name_passages(clean), strict=True)
        for text in passage.sentences
    ]
    report = {
        "counts": {
            name: {
                split: {"sentences": len(part), "tokens": sum(len(s.words) for s in part)}
                for split, part in splits.items()
            }
            for name, splits in treebanks.items()
        },
        "raw": {
            "sentences": len(raw),
            "words": sum(len(row["text"].split()) for row in raw),
            "sentences_removed": sum(len(passage.sentences) for passage in passages) - len(raw),
        },
        "repairs": describe_repairs(treebank),
        "conventions": describe_conventions(treebank),
        "lemma_ceiling": treebank.repaired.lemma_ceiling,
        "silver_filters": filters,
        "sources": {source: describe(source) for source in ("oedt", *OPEN_SOURCES)},
    }
    return Corpora(treebanks, raw, report)
