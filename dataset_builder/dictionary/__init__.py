"""One dictionary, merged from four open ones."""
