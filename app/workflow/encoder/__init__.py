"""Installing a pretrained encoder, caching its states, and asking it for suggestions."""
