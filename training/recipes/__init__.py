"""The schema of a recipe, its reader, and the recipes for models."""
