"""Annotate a stream of documents in batches, with the garbage collector paused."""

import gc
from collections.abc import Callable, Iterable, Iterator

from spacy.tokens import Doc

BATCH_TOKENS = 20_000


def annotate_in_batches(stream: Iterable[Doc], annotate: Callable[[list[Doc]], None], size: int) -> Iterator[Doc]:
    """A batch has at most `size` documents, and ends once it has `BATCH_TOKENS` tokens."""
    for docs in _batches(stream, size):
        # A batch makes a few records for each token and no cycles. Searching them for cycles took a tenth of the time.
        if was_enabled := gc.isenabled():
            gc.disable()
        try:
            annotate(docs)
        finally:
            if was_enabled:
                gc.enable()
        yield from docs


def _batches(stream: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    docs: list[Doc] = []
    tokens = 0
    for doc in stream:
        docs.append(doc)
        tokens += len(doc)
        if len(docs) >= size or tokens >= BATCH_TOKENS:
            yield docs
            docs, tokens = [], 0
    if docs:
        yield docs
