"""Models without a network: the lexicon, the feature CRF and the vote. Imports no torch."""
