"""The trained model at inference time. Nothing here knows a particular language."""
