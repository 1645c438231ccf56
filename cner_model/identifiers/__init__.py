"""Find what identifies a patient in a text, and replace it.

`model` and `training` are left to be imported when needed, since the window starts without NumPy.
"""

from cner_model.identifiers.finding import Source, find_identifiers
from cner_model.identifiers.kinds import Identifier, Kind, Known, kind_of_label
from cner_model.identifiers.known import ValueMatcher
from cner_model.identifiers.replacing import Replacer, Style

__all__ = [
    "Identifier",
    "Kind",
    "Known",
    "Replacer",
    "Source",
    "Style",
    "ValueMatcher",
    "find_identifiers",
    "kind_of_label",
]
