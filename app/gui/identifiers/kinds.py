"""The name and the colour of each kind of identifier."""

from typing import NamedTuple

from cner_model.identifiers import Kind
from cner_model.text import Message


class Look(NamedTuple):
    title: Message
    colour: str


KINDS = {
    Kind.NAME: Look(Message("Person name"), "#d55e00"),
    Kind.NUMBER: Look(Message("ID number"), "#0072b2"),
    Kind.PHONE: Look(Message("Phone"), "#009e73"),
    Kind.EMAIL: Look(Message("E-mail"), "#56b4e9"),
    Kind.ADDRESS: Look(Message("Address"), "#cc79a7"),
    Kind.HOSPITAL: Look(Message("Hospital"), "#7b5cd6"),
    Kind.DATE: Look(Message("Date"), "#e69f00"),
    Kind.AGE: Look(Message("Age"), "#8a9a2b"),
    Kind.OTHER: Look(Message("Other"), "#a0522d"),
}
"""In the order of their keys, 1 to 9."""
