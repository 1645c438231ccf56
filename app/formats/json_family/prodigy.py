"""Convert Prodigy's answers to our own JSON layout.

An answer from `ner.manual` labels a whole text, and one from `ner.teach` a single span.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from app.formats.core.json_files import JsonObject, array, as_object, mapping, string
from app.formats.core.problems import excerpt
from app.formats.core.reading import ReadContext
from app.formats.json_family.records import JsonLine, is_own, record_name, relation
from cner_model.text import CnerError, Message

_ANSWERS = ("accept", "reject", "ignore")
_WHOLE_TEXT_VIEWS = ("ner_manual", "spans_manual", "relations", "blocks", "review")
_BOOKKEEPING = {"answer", "tokens", "spans", "versions", "sessions", "view_id", "options", "config"}


def converted(lines: Iterable[JsonLine], path: Path, context: ReadContext) -> Iterator[JsonLine]:
    """Put Prodigy's lines into our own layout, and leave other lines as they are.

    The answers about single spans of one text become one record, after the other lines.
    """
    partial: dict[str, JsonLine] = {}
    for line in lines:
        if not _is_line(line.fields):
            yield line
            continue
        with context.at(path, line.number):
            fields = _in_our_layout(line, path, context)
            if not _is_about_single_spans(line.fields):
                yield replace(line, fields=fields)
                continue
            empty = replace(line, fields={**fields, "entities": [], "confirmed": []})
            entities = partial.setdefault(string(fields, "text"), empty).fields["entities"]
            entities += [one for one in fields.get("entities", ()) if one not in entities]
    yield from partial.values()


def _is_line(item: JsonObject) -> bool:
    spans = item.get("spans")
    answered = isinstance(spans, list) and any(isinstance(s, dict) and "answer" in s for s in spans)
    has_marks = _answer(item) in _ANSWERS or "_input_hash" in item or "_view_id" in item
    return (answered or has_marks) and not is_own(item)


def _answer(holder: JsonObject) -> str | None:
    answer = holder.get("answer")
    return None if answer is None else str(answer).strip().lower()


def _is_about_single_spans(item: JsonObject) -> bool:
    spans = list(map(as_object, array(item, "spans")))
    if item.get("no_missing"):
        return False
    if any("answer" in span for span in spans):
        return True
    if "_view_id" in item:
        return item["_view_id"] not in _WHOLE_TEXT_VIEWS
    scored = "score" in mapping(item, "meta") or any(
        span.keys() & {"score", "rank", "priority"} for span in spans
    )
    return scored and "tokens" not in item


def _in_our_layout(line: JsonLine, path: Path, context: ReadContext) -> JsonObject:
    item = line.fields
    relations = [one for one in array(item, "relations") if isinstance(one, dict) and "head" in one]
    left_out = _BOOKKEEPING | ({"relations"} if relations else set())
    fields = {key: value for key, value in item.items() if key not in left_out and key[:1] != "_"}
    answer = _answer(item)
    if answer not in (None, *_ANSWERS):
        raise CnerError(
            "The answer “{answer}” is not accept, reject or ignore.", answer=excerpt(answer)
        )
    spans = [
        span
        for span in map(as_object, array(item, "spans"))
        if answer != "ignore" and (_answer(span) or answer or "accept") == "accept"
    ]
    if answer in ("reject", "ignore") and not spans:
        what = Message("The labels of rejected or ignored examples were left out")
        context.warn(what, record_name(item, path, line.ordinal))
        return {**fields, "confirmed": []}
    if answer is None and not any("answer" in span for span in spans):
        # A task that nobody has answered holds a model's or a pattern's spans.
        fields["origin"] = "model" if spans else None
        fields["confirmed"] = []
    keys = ("start", "end", "label", "text")
    entities = [{key: span[key] for key in keys if key in span} for span in spans]
    links = _links(relations, entities, context) if relations else []
    return {
        **fields,
        **({"entities": entities} if "entities" not in item or spans else {}),
        **({"links": links} if links else {}),
    }


def _links(
    relations: list[JsonObject], entities: list[JsonObject], context: ReadContext
) -> list[JsonObject]:
    def place(span: JsonObject) -> str:
        return f"{span.get('start')}-{span.get('end')}"

    ids = {}
    for number, entity in enumerate(entities, 1):
        ids[place(entity)] = entity["id"] = f"T{number}"
    links = []
    for one in relations:
        head, child = (ids.get(place(mapping(one, key))) for key in ("head_span", "child_span"))
        if head and child:
            links.append(relation(one.get("label"), head, child))
        else:
            what = Message("Relations were left out because one of their ends is not an entity")
            context.warn(what, string(one, "label", ""))
    return links
