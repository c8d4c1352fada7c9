"""The figures of the dataset's card, all counted from what the build made."""

from collections import Counter
from typing import Any

from ang_bocere.formats.rows import Row
from dataset_builder.dictionary.listings import DICTIONARIES
from dataset_builder.revised.audit import score_agreement, score_audit
from dataset_builder.revised.store import FIRST, SETTLED, list_batches
from dataset_builder.revised.treebank import Joiner
from dataset_builder.sources.catalogue import OPEN_SOURCES
from dataset_builder.sources.pinned import describe
from dataset_builder.treebank.gold import Treebank
from dataset_builder.treebank.report import describe_conventions, describe_repairs

Report = dict[str, Any]


def describe_dataset(rows: dict[str, dict[str, list[Row]]], treebank: Treebank, joiner: Joiner) -> Report:
    return {
        "counts": {name: {split: _count(part) for split, part in splits.items()} for name, splits in rows.items()},
        "repairs": describe_repairs(treebank),
        "conventions": describe_conventions(treebank),
        "lemma_ceiling": treebank.repaired.lemma_ceiling,
        "revised": {
            "genres": {split: _by_genre(part) for split, part in rows["revised"].items()},
            "works": {split: sorted({row["work"] for row in part}) for split, part in rows["revised"].items()},
            "unsettled": len(list_batches(FIRST, joiner.root)) - len(list_batches(SETTLED, joiner.root)),
            "audit": score_audit(joiner),
            "agreement": score_agreement(joiner),
        },
        "corpus": {
            "genres": _by_genre(rows["corpus"]["train"]),
            "works": len({row["work"] for row in rows["corpus"]["train"]}),
        },
        "sources": {source: describe(source) for source in ("oedt", *OPEN_SOURCES, *DICTIONARIES)},
    }


def _count(rows: list[Row]) -> dict[str, int]:
    """Unlabelled text has no tokens, so its words are counted."""
    tokens = sum(len(row.get("tokens") or row.get("text", "").split()) for row in rows)
    return {"rows": len(rows)} | ({"tokens": tokens} if tokens else {})


def _by_genre(rows: list[Row]) -> dict[str, int]:
    tokens: Counter[str] = Counter()
    for row in rows:
        tokens[row["genre"]] += len(row["tokens"])
    return dict(tokens.most_common())
