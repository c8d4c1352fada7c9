"""Recipes, training and export. Only the recipes, their tables and the result pages know a language."""

# Imported first because it turns off the telemetry of ONNX Runtime.
import ang_bocere  # noqa: F401
