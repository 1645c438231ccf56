"""Find discontiguous entities by joining the segments that a CRF tags. Imports no torch."""
