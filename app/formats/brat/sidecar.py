"""`NAME.cner.json`, which stands beside a text and holds what its format cannot say."""

import json
from pathlib import Path

from app.formats.brat.lines import SIDECAR_SUFFIX
from app.formats.json_files import JsonObject, parse
from app.formats.reading import BOM, Reading
from app.formats.writing import write_text
from cner_model.text import CnerError


def sidecar_of(text_path: Path) -> Path:
    return text_path.with_suffix(SIDECAR_SUFFIX)


def read_sidecar(path: Path, reading: Reading) -> JsonObject:
    if not path.exists():
        return {}
    details = parse(reading.text(path).removeprefix(BOM))
    if not isinstance(details, dict):
        raise CnerError("A record must be a JSON object, in braces.")
    return details


def write_sidecar(path: Path, details: JsonObject) -> None:
    if details:
        write_text(path, json.dumps(details, ensure_ascii=False))
