"""Load the labels of a new project from a built-in preset or from a TOML file."""

import tomllib
from pathlib import Path

from charset_normalizer import from_bytes

from app.workflow.core.labels import check_label
from cner_model.text import Attribute, CnerError, Label
from resources import RESOURCES

DEFAULT_PRESET = "icrc"
PRESETS = {path.stem: path for path in sorted((RESOURCES / "presets").glob("*.toml"))}

_TEXT_FIELDS = ("name", "colour", "key", "guideline")


def load_preset(name_or_file: str | Path) -> list[Label]:
    """Return the labels of the preset with this name, or else of the file at this path."""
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
        tables = tomllib.loads(str(text))
    except tomllib.TOMLDecodeError as error:
        raise CnerError(
            "{file} is not a label file: {cause}. Write a [LabelId] line for each label, "
            'followed by name = "…".',
            file=path,
            cause=error,
        ) from None
    labels: list[Label] = []
    for label_id, table in tables.items():
        try:
            label = _label(label_id, table)
            check_label(label, labels)
        except CnerError as error:
            raise CnerError(
                "{file}, [{id}]: {cause}", file=path, id=label_id, cause=error
            ) from None
        labels.append(label)
    return labels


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
