"""What a project may say about a span."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Attribute:
    """A closed choice on an entity. Leaving it unset differs from every value."""

    name: str
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Label:
    id: str
    """ASCII letters, digits, `_` and `-`."""
    name: str
    colour: str = ""
    """`#rrggbb`; a project picks one when it is empty."""
    key: str = ""
    guideline: str = ""
    attributes: tuple[Attribute, ...] = ()


FLAG_VALUE = "true"
"""The only value of an attribute that is merely on or unset."""
