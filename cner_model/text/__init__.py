"""The basic types for annotated text, with sentence splitting and scoring. Imports no torch."""

from cner_model.text.errors import CnerError, Message
from cner_model.text.labels import Attribute, Label, RelationType
from cner_model.text.passages import Passage
from cner_model.text.progress import Cancelled, Progress, no_progress
from cner_model.text.records import Entity, Language, Link, Mention, Record, Section, Split
from cner_model.text.spans import Fragment, Fragments

__all__ = [
    "Attribute",
    "Cancelled",
    "CnerError",
    "Entity",
    "Fragment",
    "Fragments",
    "Label",
    "Language",
    "Link",
    "Mention",
    "Message",
    "Passage",
    "Progress",
    "Record",
    "RelationType",
    "Section",
    "Split",
    "no_progress",
]
