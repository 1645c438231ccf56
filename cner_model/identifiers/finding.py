"""Find the identifiers of records, from patterns, a learnt model and known values together."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cner_model.identifiers.folding import narrow
from cner_model.identifiers.kinds import Identifier, Kind, Known
from cner_model.identifiers.known import ValueMatcher
from cner_model.text import Language

_PATTERNS = {
    Kind.NUMBER: r"(?<!\d)(\d{17}[\dXx])(?!\d)",
    Kind.PHONE: r"(?<!\d)(1[3-9]\d{9})(?!\d)",
    Kind.DATE: r"(\d{4}[-/年]\d\d?[-/月]\d\d?日?)",
    Kind.NAME: r"姓名: ?([一-鿿]{2,3})",
}


class Source(NamedTuple):
    """A text to scan."""

    text: str
    patient: str
    """What the records of one patient share. For a record without a patient, use its own id."""


def find_identifiers(
    sources: Sequence[Source], language: Language, known: Iterable[Known] = ()
) -> list[list[Identifier]]:
    """Return each text's identifiers, in reading order and without overlaps."""
    known = list(known)
    results = []
    for text, patient in sources:
        found = ValueMatcher(one for one in known if one.patient in ("", patient)).find(text)
        for kind, pattern in _PATTERNS.items():
            found += [Identifier(*one.span(1), kind) for one in re.finditer(pattern, narrow(text))]
        kept: list[Identifier] = []
        for one in sorted(found):
            if kept and one.start < kept[-1].end:
                kept[-1] = kept[-1]._replace(end=max(one.end, kept[-1].end))
            else:
                kept.append(one)
        results.append(kept)
    return results
