"""Layers, and the dynamic programs of the CRF."""
