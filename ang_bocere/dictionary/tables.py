"""The tables of grammar that lie beside this file."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def grammar_table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
