"""Universal Dependencies for Old English."""
