"""Read a PDF file as one record, from the text that its pages show."""

from app.formats.pdf.reader import read

__all__ = ["read"]
