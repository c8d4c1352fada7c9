"""The gold treebank with its repairs and conventions, and what must be kept apart from its held-out splits."""
