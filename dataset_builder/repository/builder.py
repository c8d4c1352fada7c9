"""The `datasets` builder. The Hub no longer runs such scripts, so it runs here and Parquet is published."""

from collections.abc import Iterator
from typing import Any

import datasets
from datasets import List, Value

from ang_bocere.about import __version__
from ang_bocere.formats.rows import Row, to_rows
from dataset_builder.repository.configs import Corpora

_STRING, _STRINGS = Value("string"), List(Value("string"))
TREEBANK_FEATURES = {
    "sent_id": _STRING,
    "text": _STRING,
    "tokens": _STRINGS,
    "lemmas": _STRINGS,
    "upos": _STRINGS,
    "xpos": _STRINGS,
    "feats": _STRINGS,
    "head": List(Value("int32")),
    "deprel": _STRINGS,
    "misc": _STRINGS,
    "translation": _STRING,
    "document": _STRING,
    "work": _STRING,
}
FEATURES = {
    "gold": TREEBANK_FEATURES,
    "oedt": TREEBANK_FEATURES,
    "silver": TREEBANK_FEATURES | {"annotation": _STRING, "confidence": Value("float64")},
    "raw": {"text": _STRING, "document": _STRING, "work": _STRING, "licence": _STRING},
}


class OldEnglishUd(datasets.GeneratorBasedBuilder):
    BUILDER_CONFIGS = [datasets.BuilderConfig(name, datasets.Version(__version__)) for name in FEATURES]  # noqa: RUF012
    DEFAULT_CONFIG_NAME = "gold"

    def __init__(self, corpora: Corpora, **kwargs: Any) -> None:
        self._corpora = corpora
        super().__init__(**kwargs)

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(features=datasets.Features(FEATURES[self.config.name]), license="CC-BY-SA-4.0")

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        splits = ["train"] if self.config.name == "raw" else self._corpora.treebanks[self.config.name]
        return [datasets.SplitGenerator(split, {"split": split}) for split in splits]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, Row]]:
        name = self.config.name
        return enumerate(self._corpora.raw if name == "raw" else to_rows(self._corpora.treebanks[name][split]))
