"""The definitions of a project's entity labels and their attributes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Attribute:
    """A property of an entity with a fixed list of values. It can also be left unset."""

    name: str
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Label:
    """A type of entity, such as Symptom, and how the window shows it."""

    id: str
    """The identifier used in files, made of ASCII letters, digits, `_` and `-`."""
    name: str
    colour: str = ""
    """The colour as `#rrggbb`. If it is empty, the project chooses one."""
    key: str = ""
    guideline: str = ""
    attributes: tuple[Attribute, ...] = ()


FLAG_VALUE = "true"
"""The only value of a yes-or-no attribute, which is either set to this or unset."""
