"""Tagging schemes, which convert entities to one tag per token and back. Imports no torch."""

from cner_model.schemes.bio import Bio
from cner_model.schemes.biohd import Biohd1234
from cner_model.schemes.multi_label import MultiLabel
from cner_model.schemes.scheme import OUTSIDE, Encoding, Scheme

SCHEMES: dict[str, Scheme] = {scheme.name: scheme for scheme in (Bio(), Biohd1234(), MultiLabel())}

__all__ = ["OUTSIDE", "SCHEMES", "Encoding", "Scheme"]
