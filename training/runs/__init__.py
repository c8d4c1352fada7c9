"""A run, an experiment, a fine-tuning, and what each leaves on disk."""
