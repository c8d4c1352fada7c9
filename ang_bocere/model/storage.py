"""How a model folder stores its tables. Nothing in it is a pickle."""

import gzip
from typing import Any

import srsly


def pack(table: Any) -> bytes:
    """Compressed JSON, the same bytes for the same table."""
    return gzip.compress(srsly.json_dumps(table).encode(), mtime=0)


def unpack(data: bytes) -> Any:
    return srsly.json_loads(gzip.decompress(data))
