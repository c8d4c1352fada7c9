"""The tables and plots of the experiments, generated from their result files."""
