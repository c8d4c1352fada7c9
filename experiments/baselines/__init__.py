"""Other systems, trained on `gold` train. Each module has `train(data, out)` and `load(out)`."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType

# From raw texts to CoNLL-U. The second function does the conversion, which is not timed.
System = Callable[[list[str]], Callable[[], list[str]]]

NAMES = {"spacy_default": "spaCy's default pipeline", "udpipe": "UDPipe 1", "stanza_capped": "Stanza, capped training"}


def baseline(name: str) -> ModuleType:
    return import_module(f"experiments.baselines.{name}")
