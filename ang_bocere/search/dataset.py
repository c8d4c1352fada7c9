"""Read the dataset's `corpus` config, from a built folder or from the Hub."""

from itertools import groupby
from pathlib import Path

import duckdb

from ang_bocere.errors import InputError
from ang_bocere.search.corpus import Corpus, Text
from ang_bocere.search.store import Store, literal_path

CORPUS_FILE = "corpus/train.parquet"


def read_dataset(source: str | Path) -> Corpus:
    """`source` is the dataset's folder, or its id on the Hub, such as `NAME/old-english-ud`."""
    path = _find(source)
    store = Store()
    try:
        with store.connect() as cursor:
            query = "SELECT work, title, genre FROM read_parquet(?, hive_partitioning = false)"
            sentences = cursor.execute(query, [literal_path(path)]).fetchall()
        block = store.add_dataset(path)
    except duckdb.Error as error:
        cause = str(error).split("\n")[0]
        raise InputError(f"{path}: is not the dataset's corpus ({cause}); build or download it again") from None
    texts, start = [], 0
    for (name, title, genre), rows in groupby(sentences):
        texts.append(Text(name, title, range(start, start := start + len(list(rows))), genre=genre))
    return Corpus(store, [block], texts)


def _find(source: str | Path) -> Path:
    if Path(source).is_file():
        return Path(source)
    if not Path(source).is_dir():
        return _download(str(source))
    for path in (Path(source, CORPUS_FILE), Path(source, Path(CORPUS_FILE).name)):
        if path.is_file():
            return path
    raise InputError(f"{source}: holds no {CORPUS_FILE}; give the folder that `python -m dataset_builder` wrote")


def _download(dataset_id: str) -> Path:
    """The Hub's client keeps a copy, which also serves offline."""
    # The client is slow to import, and most searches do without it.
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(dataset_id, CORPUS_FILE, repo_type="dataset"))
    except (OSError, ValueError) as error:
        cause = str(error).strip().split("\n")[0]
        raise InputError(
            f"{dataset_id}: is no folder, and no dataset with a corpus could be fetched by that name ({cause}); "
            "give the dataset's folder, or its id on the Hub, such as NAME/old-english-ud"
        ) from None
