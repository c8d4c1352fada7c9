"""Recipes, training and export. Nothing here knows a particular language."""
