"""Correct an analysis, a sentence at a time. Each function returns new sentences and leaves the old ones alone.

A cell is the model's as long as MISC holds its confidence, and otherwise a person's. Only the model's cells are
ever parsed again.
"""
