"""From a user's annotated files to training, validation and test sentences."""
