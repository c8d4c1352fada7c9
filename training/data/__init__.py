"""From the files that a recipe names to batches of examples."""
