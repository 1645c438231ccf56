"""Read and write `NAME.cner.json`, which lies beside a text and holds what its format cannot."""

import json
from pathlib import Path

from app.formats.core.json_files import JsonObject, parse
from app.formats.core.reading import BOM, ReadContext
from app.formats.core.writing import write_text
from cner_model.text import CnerError

SIDECAR_SUFFIX = ".cner.json"


def sidecar_of(text_path: Path) -> Path:
    return text_path.with_suffix(SIDECAR_SUFFIX)


def read_sidecar(path: Path, context: ReadContext) -> JsonObject:
    if not path.exists():
        return {}
    details = parse(context.text(path).removeprefix(BOM))
    if not isinstance(details, dict):
        raise CnerError("A record must be a JSON object, in braces.")
    return details


def write_sidecar(path: Path, details: JsonObject) -> None:
    if details:
        write_text(path, json.dumps(details, ensure_ascii=False))
