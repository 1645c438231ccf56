"""Prepare training data, score models and decide when to retrain. It imports no torch."""
