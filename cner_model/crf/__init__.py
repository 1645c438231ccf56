"""Tag sets, lattices and decoding that every CRF shares. Imports no torch."""
