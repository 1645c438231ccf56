"""The tag sets, dynamic programs and decoding that every CRF shares. Imports no torch."""
