"""Taggers made of networks: what they read, how they learn and how they are stored."""
