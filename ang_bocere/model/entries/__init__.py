"""The lemmatiser that chooses entries of the dictionary, and the evidence that it gives the tagger."""
