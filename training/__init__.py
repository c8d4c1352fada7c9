"""Recipes, training and export. Nothing here knows a particular language."""

# Imported first because it turns off the telemetry of ONNX Runtime.
import ang_bocere  # noqa: F401
