"""Write a complete dataset repository: Parquet, CoNLL-U, a report and a card."""

import hashlib
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from huggingface_hub import DatasetCardData

from ang_bocere.files import open_atomic, replacing
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.views.templates import render_card
from dataset_builder.repository.builder import FEATURES, OldEnglishUd
from dataset_builder.repository.configs import build_configs

CARD = Path(__file__).with_name("card.md.jinja")


def write_repository(out: Path, dataset_id: str | None = None) -> dict[str, Any]:
    """Write into `out`, and return the report. The card loads `dataset_id`, or else the folder."""
    built = build_configs()
    configs = []
    # A new cache each time, so that rows from an earlier build can never be read.
    with TemporaryDirectory() as cache:
        for name in FEATURES:
            builder = OldEnglishUd(built.rows[name], config_name=name, cache_dir=cache)
            builder.download_and_prepare()
            (out / name).mkdir(parents=True, exist_ok=True)
            files = []
            for split, rows in builder.as_dataset().items():
                files.append({"split": str(split), "path": f"{name}/{split}.parquet"})
                with replacing(out / files[-1]["path"]) as scratch:
                    rows.to_parquet(scratch)
            configs.append({"config_name": name, "data_files": files, "default": name == builder.DEFAULT_CONFIG_NAME})

    texts = {
        f"{name}/{split}.conllu": format_conllu(sentences)
        for name, splits in built.treebanks.items()
        for split, sentences in splits.items()
    }
    texts["report.json"] = json.dumps(built.report, indent=2, ensure_ascii=False) + "\n"
    # `datasets` keys its cache of a folder by the card's configs, so they carry a digest of the rows.
    digest = hashlib.sha256(json.dumps(built.rows).encode()).hexdigest()[:16]
    metadata = DatasetCardData(
        pretty_name="Old English Universal Dependencies",
        language=["ang"],
        license="cc-by-sa-4.0",
        task_categories=["token-classification"],
        task_ids=["parsing", "part-of-speech", "lemmatization"],
        annotations_creators=["expert-generated", "machine-generated"],
        tags=["universal-dependencies", "old-english"],
        configs=[config | {"description": f"Content digest {digest}"} for config in configs],
    )
    texts["README.md"] = render_card(
        CARD, metadata.to_yaml(), dataset_id=dataset_id or "path/to/this/folder", **built.report
    )
    for name, text in texts.items():
        with open_atomic(out / name) as stream:
            stream.write(text)
    return built.report
