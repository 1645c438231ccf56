"""Read and write `icrc`: a character on each line, with its biohd1234 and multi-label tags."""

from app.formats.icrc.reader import looks_like, read
from app.formats.icrc.writer import write

__all__ = ["looks_like", "read", "write"]
