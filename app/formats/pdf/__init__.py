"""`pdf`: one record a file, from the text that the pages show."""

from app.formats.pdf.reader import read

__all__ = ["read"]
