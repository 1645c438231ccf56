"""Look up a Chinese character's Kangxi radical, in a table made from Unihan's kRSUnicode."""

from functools import cache
from importlib.resources import files

RADICALS = 214
NO_RADICAL = 0


def radical(character: str) -> int:
    """Return a radical from 1 to `RADICALS`, or `NO_RADICAL` if the character is not Chinese."""
    table, code = radical_table(), ord(character)
    return table[code] if code < len(table) else NO_RADICAL


@cache
def radical_table() -> bytes:
    """Return the radical of each code point, up to the last Chinese character."""
    table = bytearray()
    for line in (files("cner_model") / "data" / "radicals.tsv").read_text("ascii").splitlines():
        first, last, number = line.split("\t")
        table += bytes([NO_RADICAL]) * (int(first, 16) - len(table))
        table += bytes([int(number)]) * (int(last, 16) + 1 - len(table))
    return bytes(table)
