"""Sort the named values on another tool's annotation into attributes, codes and a note."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from app.formats.core.reading import ReadContext
from cner_model.text import Message

_NOTE = re.compile(r"comments?|notes?|remarks?|备注|注释", re.I)
_BOOKKEEPING = re.compile(r"_.*|annotators?|(updated|created)_?(at|by)", re.I | re.S)
_ANY_SYSTEM = re.compile(r"identifiers?|codes?|concept[_ ]?(id|code)|normalized_?id|编码", re.I)
_ONE_SYSTEM = re.compile(
    r"(mesh|omim|umls|cui|snomed([_ -]?ct)?|icd[_ -]?\d*(cm)?|loinc|rxnorm|rxcui|meddra|hpo|"
    r"ncbi[_ ]?(gene|taxonomy))([_ ]?(id|code|cui))?",
    re.I,
)
_NO_CODE = ("", "-", "-1", "None", "NA")
_PLAIN_CODE = re.compile(r"(?=.*\d)[\w.:+*-]+")
_LONGEST_VALUE = 80


class ConceptCode(NamedTuple):
    """A code from a terminology, with the terminology's name and the concept's name if known."""

    value: str
    system: str = ""
    text: str = ""


class SortedFeatures(NamedTuple):
    """An annotation's named values, divided by what they become."""

    attributes: dict[str, str]
    codes: list[ConceptCode]
    note: str


def sort_features(
    features: Mapping[str, str], context: ReadContext, *, of_entity: bool = True
) -> SortedFeatures:
    """Divide an annotation's named values into attributes, codes and a note.

    An attribute is a choice from a list, so longer text goes to the note.
    """
    attributes, codes, notes = {}, [], []
    for name, value in features.items():
        name, value = name.strip(), value.strip()
        # A spreadsheet writes true and false in capitals.
        value = value.lower() if value in ("TRUE", "FALSE") else value
        if not value:
            continue
        if _BOOKKEEPING.fullmatch(name):
            context.remark(Message("Fields that say who annotated and when were left out"), name)
        elif _NOTE.fullmatch(name):
            # MedTator's sample schemas fill an unused comment with NA.
            notes += [value] * (value != "NA")
        elif of_entity and _ANY_SYSTEM.fullmatch(name):
            codes += codes_in(value)
        elif of_entity and _ONE_SYSTEM.fullmatch(name):
            codes += [code._replace(system=name.replace(" ", "")) for code in codes_in(value)]
        elif not name or len(value) > _LONGEST_VALUE or not value.isprintable():
            notes.append(f"{name}: {value}")
        elif of_entity and not context.labels.is_a_choice(name, value):
            what = Message(
                "Some attributes have too many values, so the rest were kept in the entities' notes"
            )
            context.warn(what, name)
            notes.append(f"{name}: {value}")
        else:
            attributes[name] = value
    # PubTator 3 gives a code twice, with and without its system.
    bare = {code.value.partition(":")[2] for code in codes}
    distinct = list(dict.fromkeys(code for code in codes if code.value not in bare))
    return SortedFeatures(attributes, distinct, "\n".join(notes))


def codes_in(written: str, names: str = "") -> list[ConceptCode]:
    """Divide a list such as `D01|D02`, whose `names` are listed likewise.

    A variant such as `p|SUB|V|600|E` is one code.
    """
    parts = [part.strip() for part in re.split("[|,;]", written)]
    if not all(part in _NO_CODE or _PLAIN_CODE.fullmatch(part) for part in parts):
        parts = [written.strip()]
    texts = names.split("|") if names.count("|") == len(parts) - 1 else [names] * len(parts)
    return [
        ConceptCode(part, text=text)
        for part, text in zip(parts, texts, strict=True)
        if part not in _NO_CODE
    ]
