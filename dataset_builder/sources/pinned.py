"""Fetch the upstream files, each pinned by commit and SHA-256."""

import csv
import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pooch

from ang_bocere.errors import InputError

PINS = Path(__file__).with_name("pins.tsv")
DEFAULT_ROOT = "https://raw.githubusercontent.com"


@cache
def load_table(module_file: str, name: str) -> dict[str, Any]:
    """The TOML table that lies beside a module."""
    return tomllib.loads(Path(module_file).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def pins(source: str) -> list[dict[str, str]]:
    with PINS.open(encoding="utf-8") as stream:
        return [pin for pin in csv.DictReader(stream, delimiter="\t") if pin["source"] == source]


def describe(source: str) -> dict[str, str]:
    """The title, credit, licence and address of a source."""
    pin = pins(source)[0]
    url = f"https://github.com/{pin['repository']}/tree/{pin['commit']}"
    return {**load_table(__file__, "sources")[source], "url": url}


def fetch(source: str) -> list[Path]:
    """The verified files of a source. `BOCERE_SOURCES` names a folder or URL to take them from."""
    root = os.environ.get("BOCERE_SOURCES") or DEFAULT_ROOT
    return [_fetch_file(root, pin) for pin in pins(source)]


def _fetch_file(root: str, pin: dict[str, str]) -> Path:
    name = f"{pin['repository']}/{pin['commit']}/{pin['path']}"
    try:
        if "://" in root:
            url = f"{root.rstrip('/')}/{quote(name)}"
            local_name = f"{pin['sha256'][:12]}/{Path(name).name}"
            return Path(pooch.retrieve(url, pin["sha256"], local_name, pooch.os_cache("bocere")))
        path = Path(root, name)
        if pooch.file_hash(str(path)) != pin["sha256"]:
            raise ValueError("its SHA-256 is not the pinned one")
        return path
    except (OSError, ValueError) as error:
        raise InputError(
            f"{root}: cannot get {name}: {error}; point BOCERE_SOURCES at an unchanged copy of the sources"
        ) from None
