"""Pipelines of spaCy's own components, which a recipe with a `spacy` section trains."""
