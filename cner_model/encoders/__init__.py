"""Pretrained encoders: where they are stored, and the states that they give for a text."""
