"""Recipes, training and export. Only the recipes, their tables and the result pages know a language."""

from pathlib import Path

# Imported first because it turns off the telemetry of ONNX Runtime.
import ang_bocere  # noqa: F401

ROOT = Path(__file__).parent.parent
RESULTS = ROOT / "training" / "results"
