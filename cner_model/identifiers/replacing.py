"""Choose what stands in an identifier's place: a mask, a placeholder or an invented value."""

import hmac
import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from random import Random

from cner_model.identifiers.dates import DateShifter
from cner_model.identifiers.folding import value_key
from cner_model.identifiers.inventing import invent
from cner_model.identifiers.kinds import Kind, Known
from cner_model.identifiers.known import ValueMatcher, given_parts
from cner_model.identifiers.lists import HAN, split_name
from cner_model.identifiers.patterns.zh_words import PLAIN_SURNAMES, TITLES
from cner_model.identifiers.scanning import lazy
from cner_model.text import Language

_PLACEHOLDERS = {
    "zh": ("姓名", "编号", "电话", "邮箱", "地址", "机构", "日期", "年龄", "隐去"),
    "en": ("NAME", "NUMBER", "PHONE", "EMAIL", "ADDRESS", "INSTITUTION", "DATE", "AGE", "REMOVED"),
    "es": ("NOMBRE", "NÚMERO", "TELÉFONO", "CORREO", "LUGAR", "CENTRO", "FECHA", "EDAD", "OMITIDO"),
}
_WEEKS_BACK = [weeks for weeks in range(53, 261) if 45 < weeks * 7 % 365.25 < 320]
"""Whole weeks keep the weekdays. Over a year, and far from whole years, changes every field."""
_TRIES = 60
_TITLED = lazy(f"(?P<one>..??)(?:{TITLES})|[老小](?P<other>[{PLAIN_SURNAMES}])")
_CHINESE = lazy(f"[{HAN}]")


class Style(StrEnum):
    """What identifiers are replaced with."""

    MASK = "mask"
    PLACEHOLDER = "placeholder"
    INVENTED = "invented"


class Replacer:
    """Gives each identifier of a corpus its replacement.

    An invented value follows from the secret and the real value, so it is the same in every
    record. It holds no real value and stands for no other. Where none can be made, as for an age,
    the placeholder is used.
    """

    def __init__(
        self, style: Style, language: Language, secret: bytes, real: Iterable[Known] = ()
    ) -> None:
        """Prepare for a corpus, given all of its identifiers, each with its patient."""
        self._style, self._language, self._secret = style, language, secret
        real = sorted(set(real)) if style == Style.INVENTED else []
        self._real = ValueMatcher(one for one in real if one.kind not in (Kind.DATE, Kind.AGE))
        self._taken = {value_key(one.value) for one in real}
        self._invented: dict[tuple[Kind, str], str | None] = {}
        dates = [one for one in real if one.kind == Kind.DATE]
        self._dates = DateShifter(language, list({one.value for one in dates}))
        self._days: dict[str, set[date]] = defaultdict(set)
        for one in dates:
            if day := self._dates.day_of(one.value):
                self._days[one.patient].add(day)
        self._bearers: dict[tuple[str, str], set[str]] = defaultdict(set)
        """The full Chinese names that a surname or a given name may stand for, by patient."""
        for one in real:
            if one.kind == Kind.NAME and _CHINESE.match(key := value_key(one.value)):
                parts = split_name(key)[0], *given_parts(one.value)
                for part in () if _TITLED.fullmatch(key) else parts:
                    self._bearers[one.patient, part] |= {key} - {part}

    def replace(self, value: str, kind: Kind, patient: str) -> str:
        """Return what stands for the value in this patient's records."""
        if self._style == Style.MASK:
            return re.sub(r"\S", "*", value)
        made = None
        if self._style == Style.INVENTED:
            if kind == Kind.DATE:
                near = max(self._days[patient], default=None)
                made = self._dates.shifted(value, self.shift_days(patient), near)
            elif kind == Kind.NAME:
                made = self._name(value, patient)
            elif kind not in (Kind.AGE, Kind.OTHER):
                made = self._made_up(value, kind)
        if made and value_key(made) != value_key(value):
            return made
        return f"[{_PLACEHOLDERS[self._language][list(Kind).index(kind)]}]"

    def shift_days(self, patient: str) -> int:
        """Return how far the patient's dates move: from one to five years back."""
        return -7 * self._random("shift", patient).choice(_WEEKS_BACK)

    def _name(self, value: str, patient: str) -> str | None:
        if not _CHINESE.search(value):
            # Word by word, so that Ana Pérez and Sra. Pérez still match.
            words = [self._made_up(word, Kind.NAME) for word in re.findall(r"[^\W_]+", value)]
            whole = " ".join(filter(None, words))
            return whole if all(words) and not self._real.find(whole) else None
        key = value_key(value)
        if titled := _TITLED.fullmatch(key):
            surname = self._surname(titled["one"] or titled["other"], patient)
            made = surname and key.replace(titled["one"] or titled["other"], surname, 1)
            return made if made and not self._real.find(made) else None
        bearers = self._bearers.get((patient, key), ())
        if len(bearers) == 1 and (whole := self._made_up(min(bearers), Kind.NAME) or ""):
            surname, given = split_name(whole)
            part = surname if key == split_name(min(bearers))[0] else given
            if not self._real.find(part):
                return part
        return self._made_up(value, Kind.NAME)

    def _surname(self, surname: str, patient: str) -> str | None:
        """Return the invented surname of the one person here with this surname, or another."""
        bearers = self._bearers.get((patient, surname), ())
        whole = self._made_up(min(bearers) if len(bearers) == 1 else surname + "某某", Kind.NAME)
        return whole and whole[0]

    def _made_up(self, value: str, kind: Kind) -> str | None:
        key = kind, value_key(value)
        if key not in self._invented:
            random = self._random(*key)
            tries = (invent(value, kind, self._language, random) for _ in range(_TRIES))
            self._invented[key] = made = next(filter(self._is_free, tries), None)
            self._taken.add(value_key(made or ""))
        return self._invented[key]

    def _is_free(self, made: str) -> bool:
        return value_key(made) not in self._taken and not self._real.find(made)

    def _random(self, *about: str) -> Random:
        return Random(
            hmac.digest(self._secret, "\0".join(about).encode(errors="replace"), "sha256")
        )
