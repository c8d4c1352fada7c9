"""Recipes, training and export. Only the recipes, their tables and the result pages know a language."""

import os
from pathlib import Path

# Imported first because it turns off the telemetry of ONNX Runtime.
import ang_bocere  # noqa: F401

# torch's CPU kernels are cached for each shape of batch, and few shapes recur. The default 1,024 double the memory.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "64")

ROOT = Path(__file__).parent.parent
RESULTS = ROOT / "training" / "results"
