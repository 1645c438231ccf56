"""The stored models, their scores and their predictions."""
