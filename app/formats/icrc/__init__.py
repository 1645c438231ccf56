"""A character on each line with its biohd1234 and multi-label tags, after the ICRC_CNER paper."""

from app.formats.icrc.reader import read, write

__all__ = ["read", "write"]
