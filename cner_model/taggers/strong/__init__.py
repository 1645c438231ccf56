"""The strong model: a fast network, averaged with two that read a pretrained encoder's states."""
