"""A Universal Dependencies pipeline for Old English. Load it with `spacy.load("ang_bocere")`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ang_bocere.about import __version__

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["WEIGHTS", "__version__", "load"]

# ONNX Runtime reports its use to Microsoft unless this is set when it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

WEIGHTS = Path(__file__).with_name("weights")


def load(**overrides: Any) -> "Language":
    """The released model. This is what `spacy.load` calls, and it takes the same options."""
    from spacy.util import load_model_from_path

    return load_model_from_path(WEIGHTS, **overrides)
