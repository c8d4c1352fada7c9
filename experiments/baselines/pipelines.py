"""Load a spaCy pipeline to be timed. Version 1.1.0 runs this module too, so it uses only what that version has."""

from collections.abc import Callable
from pathlib import Path

import spacy
from thinc.api import NumpyOps, set_current_ops

from ang_bocere.convert import to_conllu
from experiments.baselines import Analyse

MODEL = "model"


def load(out: Path | None, batch_size: int | None = None, blis: bool = True) -> Analyse:
    """The model in `out`, or else the released one. Without `blis`, spaCy's networks use NumPy's matrix product."""
    set_current_ops(NumpyOps(use_blis=blis))
    nlp = spacy.load(out / MODEL if out else "ang_bocere")

    def analyse(texts: list[str]) -> Callable[[], list[str]]:
        docs = [nlp(texts[0])] if len(texts) == 1 else list(nlp.pipe(texts, batch_size=batch_size))
        return lambda: list(map(to_conllu, docs))

    return analyse
