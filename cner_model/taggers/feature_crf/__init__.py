"""The `crf` model: a linear-chain CRF on hand-made features."""
