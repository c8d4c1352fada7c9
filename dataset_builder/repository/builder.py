"""The `datasets` builder. The Hub no longer runs such scripts, so it runs here and Parquet is published."""

from collections.abc import Iterator
from typing import Any

import datasets
from datasets import List, Value

from ang_bocere.about import __version__
from ang_bocere.formats.rows import Row

_STRING, _STRINGS = Value("string"), List(Value("string"))
SENTENCE_FEATURES = {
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
}
TREEBANK_FEATURES = SENTENCE_FEATURES | dict.fromkeys(["translation", "document", "work"], _STRING)
# The configs that are published as CoNLL-U too.
TREEBANKS = ("gold", "oedt", "revised", "silver")
FEATURES = {
    "gold": TREEBANK_FEATURES | {"entities": _STRING},
    "oedt": TREEBANK_FEATURES,
    "revised": TREEBANK_FEATURES | dict.fromkeys(["genre", "line", "annotation", "entities"], _STRING),
    "silver": TREEBANK_FEATURES | {"annotation": _STRING, "confidence": Value("float64")},
    "corpus": SENTENCE_FEATURES | dict.fromkeys(["work", "title", "genre"], _STRING),
    "dictionary": {
        **dict.fromkeys(["id", "headword", "word_class", "gloss", "verb_class", "name_type"], _STRING),
        **dict.fromkeys(["genders", "spellings", "forms", "form_features", "sources"], _STRINGS),
        "bosworth_toller": _STRING,
    },
    "raw": dict.fromkeys(["text", "document", "work", "licence"], _STRING),
}


class OldEnglishUd(datasets.GeneratorBasedBuilder):
    BUILDER_CONFIGS = [datasets.BuilderConfig(name, datasets.Version(__version__)) for name in FEATURES]  # noqa: RUF012
    DEFAULT_CONFIG_NAME = "gold"

    def __init__(self, splits: dict[str, list[Row]], **kwargs: Any) -> None:
        self._splits = splits
        super().__init__(**kwargs)

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(features=datasets.Features(FEATURES[self.config.name]), license="CC-BY-SA-4.0")

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        return [datasets.SplitGenerator(split, {"split": split}) for split in self._splits]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, Row]]:
        return enumerate(
            {column: row.get(column) for column in FEATURES[self.config.name]} for row in self._splits[split]
        )
