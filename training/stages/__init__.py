"""The stages of training, from word features to the student and the lemmatiser."""
