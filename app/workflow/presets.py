"""Label sets to start a project from: ours by name, or a file of the same shape."""

import re
import tomllib
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from cner_model.text import Attribute, CnerError, Label
from resources import RESOURCES

DEFAULT_PRESET = "icrc"
PRESETS = {path.stem: path for path in sorted((RESOURCES / "presets").glob("*.toml"))}
LABEL_ID = re.compile(r"[A-Za-z0-9_-]+")


def load_preset(name_or_file: str | Path) -> list[Label]:
    path = PRESETS.get(str(name_or_file), Path(name_or_file))
    if not path.is_file():
        raise CnerError(
            "“{name}” is neither a label preset nor a file. The presets are: {known}.",
            name=name_or_file,
            known=", ".join(PRESETS),
        )
    text = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "gb18030"]).best()
    try:
        tables = tomllib.loads(str(text))
    except tomllib.TOMLDecodeError as error:
        raise CnerError(
            "{file} is not a label file: {cause}. Write a [LabelId] line for each label, "
            'followed by name = "…".',
            file=path,
            cause=error,
        ) from None
    return [_label(path, label_id, table) for label_id, table in tables.items()]


def _label(path: Path, label_id: str, table: Any) -> Label:
    return Label(
        label_id,
        table.get("name", label_id),
        table.get("colour", ""),
        table.get("key", ""),
        table.get("guideline", "").strip(),
        tuple(
            Attribute(name, tuple(values)) for name, values in table.get("attributes", {}).items()
        ),
    )
