"""Read and write brat standoff: `NAME.txt`, `NAME.ann` and the configuration files."""

from app.formats.brat.pairs import find_pair
from app.formats.brat.reader import read
from app.formats.brat.writer import write

__all__ = ["find_pair", "read", "write"]
