"""Build the dictionary. The slow steps are cached on disk under a digest of their inputs and their code."""

import hashlib
import json
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import pooch

import ang_bocere.dictionary
from ang_bocere.dictionary import Dictionary
from ang_bocere.lang.patterns import SPELLING
from dataset_builder.dictionary.correcting import apply_corrections, correction_files, read_corrections
from dataset_builder.dictionary.draft import Draft
from dataset_builder.dictionary.listings import DICTIONARIES
from dataset_builder.dictionary.merging import Drafts, merge_sources
from dataset_builder.dictionary.treebank import Use, add_treebank, list_uses
from dataset_builder.sources.pinned import pins
from dataset_builder.treebank.splits import read_repaired

CACHE = Path(pooch.os_cache("bocere"), "dictionary")
_HERE = Path(__file__).parent


def build_dictionary() -> Dictionary:
    """The four dictionaries, the training split of `gold` and our corrections, merged."""
    dictionary = uncorrected_dictionary()
    apply_corrections(dictionary, read_corrections(correction_files()))
    return dictionary


def uncorrected_dictionary() -> Dictionary:
    uses = _cached(_code(_HERE.with_name("treebank")), lambda: list_uses(read_repaired().configs["gold"]["train"]))
    return Dictionary(**_cached([_merging_code(), uses], lambda: _with_treebank([Use(*use) for use in uses])))


def _with_treebank(uses: list[Use]) -> dict[str, Any]:
    rows = _cached(_merging_code(), lambda: [vars(draft) for draft in merge_sources().by_id.values()])
    drafts = Drafts()
    for row in rows:
        drafts.add(Draft(**row))
    add_treebank(drafts, uses)
    return Dictionary.from_entries(draft.to_entry() for draft in drafts.by_id.values()).to_json()


def _cached(inputs: list[Any], make: Callable[[], Any]) -> Any:
    sources = [pin["sha256"] for source in (*DICTIONARIES, "oedt") for pin in pins(source)]
    path = CACHE / f"{hashlib.sha256(json.dumps([sources, inputs]).encode()).hexdigest()[:20]}.json"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_text(json.dumps(make(), ensure_ascii=False), encoding="utf-8")
        unfinished.replace(path)
    return json.loads(path.read_text(encoding="utf-8"))


@cache
def _merging_code() -> list[Any]:
    folding = [SPELLING.table[name] for name in ("letters", "words", "in_context")]
    return [*_code(Path(ang_bocere.dictionary.__file__).parent), *_code(_HERE), folding]


def _code(folder: Path) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(folder.iterdir()) if path.suffix in (".py", ".toml")]
