"""Short forms of names that still tell them apart."""

import unicodedata
from collections.abc import Collection


def abbreviations(names: Collection[str], wide: int, narrow: int) -> dict[str, str]:
    """Each name's shortest prefix that begins no other name.

    It has at least `wide` characters in Chinese, and `narrow` in an alphabet. A name
    with anything but letters stays whole, since part of a code or a grade is another one.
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
