"""Find the identifiers of records, from patterns, a learnt model and known values together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cner_model.identifiers.folding import value_key
from cner_model.identifiers.kinds import Identifier, Kind, Known
from cner_model.identifiers.known import ValueMatcher, given_parts
from cner_model.identifiers.patterns import find_by_patterns, joined
from cner_model.text import Language

if TYPE_CHECKING:
    from cner_model.identifiers.model import IdentifierModel

_SHORTEST = {Kind.NAME: 2, Kind.NUMBER: 5, Kind.PHONE: 5, Kind.EMAIL: 5}
"""The kinds that are looked for again once found, each with the least length that is telling."""


class Source(NamedTuple):
    """A text to scan."""

    text: str
    patient: str
    """What the records of one patient share. For a record without a patient, use its own id."""


def find_identifiers(
    sources: Sequence[Source],
    language: Language,
    known: Iterable[Known] = (),
    model: "IdentifierModel | None" = None,
) -> list[list[Identifier]]:
    """Return each text's identifiers, in reading order and without overlaps.

    A name or number that is found in one text is then found in all of that patient's.
    """
    texts = [source.text for source in sources]
    found = [find_by_patterns(text, language) for text in texts]
    values: defaultdict[str, list[Known]] = defaultdict(list)
    for one in known:
        values[one.patient] += _telling_values(one)
    everyones = ValueMatcher(values.pop("", ()))
    if model:
        found = model.revise(texts, found)
    for (text, patient), identifiers in zip(sources, found, strict=True):
        for start, end, kind in identifiers:
            if kind in _SHORTEST and len(value_key(text[start:end])) >= _SHORTEST[kind]:
                values[patient].append(Known(text[start:end], kind))
    matchers = {
        patient: ValueMatcher([*_given_names(own), *own]) for patient, own in values.items()
    }
    results = []
    for (text, patient), identifiers in zip(sources, found, strict=True):
        again = everyones.find(text) + (matchers[patient].find(text) if patient in matchers else [])
        # Blanca is a name, and blanca a colour.
        again = [one for one in again if one.kind != Kind.NAME or not _is_word(text, one)]
        results.append(_with(identifiers, again))
    return results


def _is_word(text: str, one: Identifier) -> bool:
    return text[one.start : one.end].isalpha() and text[one.start : one.end].islower()


def _telling_values(known: Known) -> Iterator[Known]:
    """Yield the values of a cell, less short numbers such as a bed's, which occur by chance."""
    is_list = known.kind in (Kind.NAME, Kind.PHONE, Kind.EMAIL)
    for value in {known.value, *(re.split("[/、,，;；()（）]", known.value) if is_list else ())}:
        key = value_key(value)
        if (len(key) > 3 or not key.isascii() or key.isalpha()) and key not in (
            "无",
            "不详",
            "本人",
        ):
            yield known._replace(value=value)


def _given_names(values: list[Known]) -> Iterator[Known]:
    """Yield the given names. Within one patient's records, even those that are words count."""
    for one in values:
        if one.kind == Kind.NAME:
            yield from (one._replace(value=part) for part in given_parts(one.value))


def _with(found: list[Identifier], more: list[Identifier]) -> list[Identifier]:
    """Add the identifiers that cover something new, and leave the others' edges as they are."""
    others = set(more).difference(found)
    new = [one for one in others if not any(a <= one.start and one.end <= b for a, b, _ in found)]
    return joined([*found, *sorted(new)]) if new else found
