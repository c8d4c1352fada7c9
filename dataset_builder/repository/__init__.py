"""What the builder writes: the dataset repository, and the collections that recipes read."""
