"""The pinned upstream files, and the running texts in them."""
