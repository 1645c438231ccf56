"""Load the labels and relation types of a new project from a preset or a TOML file."""

import tomllib
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from app.workflow.core.labels import check_label
from app.workflow.core.relation_types import check_relation_type
from cner_model.text import Attribute, CnerError, Label, RelationType
from resources import RESOURCES

DEFAULT_PRESET = "icrc"
PRESETS = {path.stem: path for path in sorted((RESOURCES / "presets").glob("*.toml"))}

_TEXT_FIELDS = ("name", "colour", "key", "guideline")
_RELATION = "relation"


def load_preset(name_or_file: str | Path) -> list[Label]:
    """Return the labels of the preset with this name, or else of the file at this path."""
    path, tables = _read(name_or_file)
    labels: list[Label] = []
    for label_id, table in tables.items():
        if label_id == _RELATION and isinstance(table, list):
            continue
        try:
            label = _label(label_id, table)
            check_label(label, labels)
        except CnerError as error:
            raise _in_table(path, label_id, error) from None
        labels.append(label)
    return labels


def load_relation_preset(name_or_file: str | Path) -> list[RelationType]:
    """Return the relation types of a preset or a file, which are its `[[relation]]` tables."""
    path, tables = _read(name_or_file)
    listed = tables.get(_RELATION)
    label_ids = [label.id for label in load_preset(name_or_file)]
    types: list[RelationType] = []
    for number, table in enumerate(listed if isinstance(listed, list) else (), 1):
        try:
            new = _relation_type(table)
            check_relation_type(new, types, label_ids)
        except CnerError as error:
            raise _in_table(path, f"{_RELATION} {number}", error) from None
        types.append(new)
    return types


def _read(name_or_file: str | Path) -> tuple[Path, dict[str, Any]]:
    path = PRESETS.get(str(name_or_file), Path(name_or_file))
    if not path.is_file():
        raise CnerError(
            "“{name}” is neither a label preset nor a file. The presets are: {known}.",
            name=name_or_file,
            known=", ".join(PRESETS),
        )
    encodings = ["utf_8", "utf_16", "gb18030"]
    text = from_bytes(path.read_bytes(), cp_isolation=encodings, threshold=1.0).best()
    try:
        return path, tomllib.loads(str(text))
    except tomllib.TOMLDecodeError as error:
        raise CnerError(
            "{file} is not a label file: {cause}. Write a [LabelId] line for each label, "
            'followed by name = "…".',
            file=path,
            cause=error,
        ) from None


def _in_table(path: Path, table: str, error: CnerError) -> CnerError:
    return CnerError("{file}, [{id}]: {cause}", file=path, id=table, cause=error)


def _relation_type(table: object) -> RelationType:
    match table:
        case {**fields} if fields.keys() <= {"id", "name", "from", "to", "guideline"}:
            type_id, name, guideline = (
                str(fields.get(one, "")).strip() for one in ("id", "name", "guideline")
            )
            heads, tails = (
                tuple(map(str, labels if isinstance(labels, list) else [labels]))
                for labels in (fields.get("from", []), fields.get("to", []))
            )
            return RelationType(type_id or name, name or type_id, heads, tails, guideline)
    raise CnerError(
        'A relation type may have only id, name, guideline and lines like from = ["Symptom"] and '
        'to = ["Body"].'
    )


def _label(label_id: str, table: object) -> Label:
    match table:
        case {**fields} if fields.keys() <= {*_TEXT_FIELDS, "attributes"}:
            name, colour, key, guideline = (
                str(fields.get(one, "")).strip() for one in _TEXT_FIELDS
            )
            choices = fields.get("attributes", {})
            if isinstance(choices, dict) and all(isinstance(one, list) for one in choices.values()):
                attributes = (Attribute(one, tuple(map(str, choices[one]))) for one in choices)
                return Label(
                    label_id, name or label_id, colour, key.upper(), guideline, tuple(attributes)
                )
    raise CnerError(
        "A label may have only name, colour, key, guideline and lines like "
        'attributes.Assertion = ["present", "absent"].'
    )
