"""Read a Word file as one record, from the text that its pages show."""

from app.formats.word.reader import read

__all__ = ["read"]
