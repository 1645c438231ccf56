"""Abbreviate names so that they stay distinct."""

import unicodedata
from collections.abc import Collection


def abbreviations(names: Collection[str], wide: int, narrow: int) -> dict[str, str]:
    """Return, for each name, its shortest prefix that begins no other name.

    A prefix has at least `wide` characters in Chinese, and `narrow` in an alphabet. A name with
    anything but letters stays whole, because part of a code or a grade is a different one.
    """
    short = {}
    for name in names:
        length = wide if name and unicodedata.east_asian_width(name[0]) == "W" else narrow
        if not name.replace(" ", "").isalpha():
            length = len(name)
        others = [other for other in names if other != name]
        while length < len(name) and any(other.startswith(name[:length]) for other in others):
            length += 1
        short[name] = name[:length]
    return short
