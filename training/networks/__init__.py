"""The layers, the networks, the training loop and checkpoints."""
