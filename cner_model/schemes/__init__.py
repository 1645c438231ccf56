"""Tagging schemes, which convert entities to one tag per token and back. Imports no torch."""

from cner_model.schemes.bio import Bio
from cner_model.schemes.biohd import Biohd1234
from cner_model.schemes.multi_label import MultiLabel
from cner_model.schemes.scheme import OUTSIDE, Encoding, Scheme
from cner_model.schemes.segments import Segments

SCHEMES: dict[str, Scheme] = {scheme.name: scheme for scheme in (Bio(), Biohd1234(), MultiLabel())}
"""The schemes that a user can choose."""
SEGMENTS = Segments()
MODEL_SCHEMES: dict[str, Scheme] = {**SCHEMES, SEGMENTS.name: SEGMENTS}
"""The schemes that a stored model can have."""

__all__ = ["MODEL_SCHEMES", "OUTSIDE", "SCHEMES", "SEGMENTS", "Encoding", "Scheme"]
