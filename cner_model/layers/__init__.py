"""The PyTorch layers from which the networks are built."""
