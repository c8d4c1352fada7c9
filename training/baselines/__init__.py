"""The published systems' architectures, built from spaCy's own components and trained by its own commands."""
