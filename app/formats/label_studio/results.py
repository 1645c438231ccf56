"""Turn the results of one annotation into entities, links and metadata in our own JSON layout."""

import re
from collections import defaultdict
from typing import Any

from app.formats.core.json_files import JsonObject, array, mapping, string
from app.formats.core.links import code_with_system
from app.formats.core.problems import excerpt
from app.formats.json_family.records import relation
from cner_model.text import CnerError
from cner_model.text.links import CODE_TYPE

_CHOICE_KINDS = ("choices", "taxonomy", "rating", "number", "datetime")
_CODE_CONTROL = re.compile(
    r"(?<![a-z])(codes?|icd|cui|snomed|umls|mesh|norm)|编码|代码|标准词", re.I
)
_UNNAMED_RELATION = "Related"


def is_region(result: JsonObject) -> bool:
    """Tell whether a result is about a span of the text, and not about the whole task."""
    return "start" in result["value"]


def labels_of(results: list[JsonObject], text: str) -> JsonObject:
    """Return the `entities`, `links` and `metadata` that the results of one annotation give."""
    regions: dict[str, list[JsonObject]] = defaultdict(list)
    choices = {}
    for result in results:
        value = result["value"]
        if is_region(result) and "startOffset" not in value:
            # The results about one region share its id. JSON-MIN and CSV have no ids.
            regions[f"{string(result, 'id', '')} {value['start']} {value.get('end')}"].append(
                result
            )
        elif not is_region(result) and (answer := _answer(value) or _typed(value)):
            choices[string(result, "from_name", "choice")] = answer
        elif result.get("type") not in ("relation", "textarea", *_CHOICE_KINDS):
            raise CnerError(
                "A result of the type “{type}” is not a span of plain text. Only projects that "
                "label a Text tag are read.",
                type=excerpt(result.get("type") or result.get("from_name")),
            )
    entities: list[JsonObject] = []
    links: list[JsonObject] = []
    ids: dict[str, str] = {}
    for about in regions.values():
        for entity in _entities(about, text):
            entity["id"] = f"T{len(entities) + 1}"
            entities.append(entity)
            ids.setdefault(string(about[0], "id", ""), entity["id"])
            links += _codes(about, entity["id"])
    for result in results:
        if result.get("type") == "relation":
            links += _relations(result, ids)
    return {"entities": entities, "links": links, "metadata": choices}


def _entities(about: list[JsonObject], text: str) -> list[JsonObject]:
    first = about[0]["value"]
    labels = [label for one in about for label in array(one["value"], "labels")]
    attributes = {
        string(one, "from_name", "choice"): answer
        for one in about
        if (answer := _answer(one["value"]))
    }
    if not labels and attributes:
        # A taxonomy can label a region by itself.
        labels = [attributes.pop(next(iter(attributes)))]
    notes = [_typed(one["value"]) for one in about if not _is_code(one)]
    notes += dict.fromkeys(_typed(mapping(one, "meta")) for one in about)
    quoted = next((one["value"]["text"] for one in about if _quotes(one["value"])), "")
    if quoted not in text:
        # Label Studio writes a line break in a mention as a backslash and an n.
        quoted = quoted.replace("\\n", "\n")
    entity = {
        "start": first["start"],
        "end": first.get("end"),
        "text": quoted,
        "attributes": attributes,
        "note": "\n".join(filter(None, notes)),
        "confidence": about[0].get("score", first.get("score")),
    }
    return [{**entity, "label": label} for label in labels or [None]]


def _quotes(value: JsonObject) -> bool:
    return isinstance(value.get("text"), str)


def _answer(value: JsonObject) -> str:
    """Return what was chosen. Of a taxonomy's path, only the last step is used."""
    chosen: Any = next((value[kind] for kind in _CHOICE_KINDS if kind in value), [])
    choices = chosen if isinstance(chosen, list) else [chosen]
    return ", ".join(str(one[-1] if isinstance(one, list) and one else one) for one in choices)


def _typed(value: JsonObject) -> str:
    """Return what was typed into a text area."""
    lines = value.get("text")
    return "\n".join(map(str, lines)) if isinstance(lines, list) else ""


def _is_code(result: JsonObject) -> bool:
    return _CODE_CONTROL.search(string(result, "from_name", "")) is not None


def _codes(about: list[JsonObject], entity_id: str) -> list[JsonObject]:
    return [
        {
            "kind": "normalisation",
            "type": CODE_TYPE,
            "arguments": [["", entity_id]],
            "value": code_with_system(code, one["from_name"]),
        }
        for one in filter(_is_code, about)
        for code in map(str.strip, _typed(one["value"]).split("\n"))
        if code
    ]


def _relations(result: JsonObject, ids: dict[str, str]) -> list[JsonObject]:
    ends = [ids.get(string(result, key), "?") for key in ("from_id", "to_id")]
    direction = result.get("direction")
    pairs = [ends[::-1]] if direction == "left" else [ends, ends[::-1]][: 1 + (direction == "bi")]
    return [
        relation(label, *pair)
        for label in array(result, "labels") or [_UNNAMED_RELATION]
        for pair in pairs
    ]
