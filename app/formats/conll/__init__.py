"""Read and write CoNLL: a token and its tag on each line, and a blank line between sentences."""

from app.formats.conll.reader import looks_like, read
from app.formats.conll.writer import write

__all__ = ["looks_like", "read", "write"]
