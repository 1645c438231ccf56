"""Write whitespace and control characters as `\\uXXXX`, and read them back."""

import re

IN_TEXT = re.compile(r"[\s\\\x00-\x1f\x7f-\x9f\ufeff]")
IN_NAMES = re.compile(r"[^\S ]|[\\\x00-\x1f\x7f-\x9f]|^ | \Z")
_ESCAPE = re.compile(r"\\u([0-9A-Fa-f]{4})")


def escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04X}"


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
