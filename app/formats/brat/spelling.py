"""Spell names, values and codes as brat allows, so that different ones stay different."""

import json
import re
from collections.abc import Iterable, Iterator

from app.formats.core.label_registry import ascii_spelling, digest

VALUE = "="
"""A prefix that keeps the spelling of a value or code apart from the same spelling of a name."""

_RESERVED_IN_VALUES = re.compile(r"[\s|,\0]")
_EXACT = re.compile(r'# (\S+) stands for ("(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u00[0-9a-f]{2})*")')


class Spellings:
    """Chooses the spellings for one export, so that each stands for only one thing."""

    def __init__(self, label_ids: Iterable[str], values: Iterable[str]) -> None:
        self._meanings = {label_id: label_id for label_id in label_ids}
        self._meanings |= {VALUE + value: value for value in values if _plain(value) == value}
        self.names: dict[str, str] = {}
        """The respelt names, which brat shows as they were if `visual.conf` lists them."""

    def name(self, name: str) -> str:
        """Spell the type of a relation or the name of an attribute, which must be ASCII."""
        return self._named(self._distinct(ascii_spelling(name), name), name)

    def role(self, role: str) -> str:
        """Spell a role. brat reads digits at its end as a count: `Theme2` is a second `Theme`."""
        base = role.rstrip("0123456789")
        plain = ascii_spelling(base) if base else "Arg"
        spelling = self._distinct(f"{plain}_" if plain[-1].isdigit() else plain, base or plain, "_")
        if base:
            self._named(spelling, base)
        return self._distinct(spelling + role[len(base) :], role or plain, "_")

    def value(self, value: str) -> str:
        """Spell an attribute's value, which may be in any script."""
        return self._distinct(VALUE + _plain(value), value).removeprefix(VALUE)

    def code(self, code: str) -> str:
        """Spell a code, which brat wants as `SYSTEM:CODE` without spaces."""
        plain = re.sub(r"\s", "_", code) or "_"
        plain = plain if ":" in plain[1:-1] else f"Code:{plain}"
        return self._distinct(VALUE + plain, code).removeprefix(VALUE)

    def comments(self) -> Iterator[str]:
        """Yield comment lines for the configuration that record each original spelling."""
        for spelling, meaning in self._meanings.items():
            if meaning != spelling.removeprefix(VALUE):
                yield f"# {spelling} stands for {json.dumps(meaning, ensure_ascii=False)}"

    def _distinct(self, plain: str, meaning: str, ending: str = "") -> str:
        while self._meanings.setdefault(plain, meaning) != meaning:
            plain = f"{plain}_{digest(meaning)}{ending}"
        return plain

    def _named(self, spelling: str, name: str) -> str:
        if spelling != name:
            self.names[spelling] = name
        return spelling


def _plain(value: str) -> str:
    plain = _RESERVED_IN_VALUES.sub("_", value) or "_"
    # In its configuration brat takes <...> for a macro.
    return plain.replace("<", "＜").replace(">", "＞") if "<" in plain and ">" in plain else plain


def exact_spellings(comments: Iterable[str]) -> dict[str, str]:
    """Read the comments that `Spellings.comments` wrote, and return each spelling's original."""
    matches = filter(None, map(_EXACT.fullmatch, comments))
    return {match[1]: json.loads(match[2]) for match in matches}
