"""The model card and the figures in the docs, rendered from measurements."""
