"""The strong model: a fast network, averaged with one that reads a pretrained encoder's states."""
