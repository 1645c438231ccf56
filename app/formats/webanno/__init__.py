"""Read WebAnno TSV 3, as INCEpTION and WebAnno write it."""

from app.formats.webanno.reader import looks_like, read

__all__ = ["looks_like", "read"]
