"""What spaCy's commands import through `--code`."""

from thinc.api import NumpyOps, set_current_ops

# Registers the architecture.
import training.spacy_pipelines.transformer  # noqa: F401

# NumPy's matrix product gives the same results as the bundled BLIS, up to three times as fast.
set_current_ops(NumpyOps(use_blis=False))
