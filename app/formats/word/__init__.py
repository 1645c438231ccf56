"""`docx`: one record a file, from the text that the pages show."""

from app.formats.word.reader import read

__all__ = ["read"]
