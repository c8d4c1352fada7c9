"""Universal Dependencies itself: the sentence type, CoNLL-U, the checker, tree editing and the table of layers."""
