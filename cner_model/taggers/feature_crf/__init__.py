"""The CRF on hand-made features."""
