"""Make a record of each task, from one person's annotation or else from a prediction."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from app.formats.core.format import SourceFile
from app.formats.core.json_files import JsonObject, string
from app.formats.core.problems import listed
from app.formats.core.reading import ReadContext
from app.formats.json_family.annotators import whose_labels
from app.formats.json_family.records import JsonLine, records_of
from app.formats.label_studio.results import is_region, labels_of
from app.formats.label_studio.tasks import LabelStudioTask, tasks_of
from cner_model.text import CnerError, Message, Record

_ADDRESS = re.compile(r"(/data/|(https?|s3|gs|azure-blob)://)\S+")


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    return records_of(_lines(source.path, context), source.path, context)


def _lines(path: Path, context: ReadContext) -> Iterator[JsonLine]:
    tasks = tasks_of(path, context)
    if not tasks:
        return
    fields_by_tag = _labelled_fields(tasks)
    text_field = _text_field(tasks, set(fields_by_tag.values()), context)
    other_tags = {tag for tag, field in fields_by_tag.items() if field != text_field}
    if len(other_tags) == len(fields_by_tag) and not context.options.table.text_columns:
        other_tags = set()
    # In a project that only classifies, an annotation says nothing about entities.
    has_spans = any(is_region(result) for task in tasks for result in _all_results(task))
    for ordinal, task in enumerate(tasks, 1):
        with context.at(path, task.line):
            text = string(task.data, text_field)
            if _ADDRESS.fullmatch(text):
                raise CnerError(
                    "The task holds only the address of its text. Put the texts into the tasks, "
                    "and export them again."
                )
            data = {key: value for key, value in task.data.items() if key != text_field}
            name = task.id or f"{path.stem}-{ordinal}"
            labels = {} if context.options.text_only else _labels(task, text, other_tags, context)
            if task.has_drafts and not task.annotations:
                context.warn(
                    Message("The drafts of tasks that nobody submitted were left out"),
                    name,
                    Message("To keep them, submit them in Label Studio and export again."),
                )
            if not has_spans:
                labels["confirmed"] = []
            yield JsonLine(
                task.line, ordinal, {**_with_data(labels, data, name, context), "text": text}
            )


def _with_data(labels: JsonObject, data: JsonObject, name: str, context: ReadContext) -> JsonObject:
    """Make the task's other fields metadata, unless they give its name, patient or split."""
    table = context.options.table
    roles = {table.id_column: "id", table.patient_column: "patient", "split": "split"}
    named = {role: data.pop(key) for key, role in roles.items() if key and key in data}
    return {**labels, "id": name, **named, "metadata": data | labels.get("metadata", {})}


def _labels(
    task: LabelStudioTask, text: str, other_tags: set[str], context: ReadContext
) -> JsonObject:
    def about_the_text(results: list[JsonObject]) -> JsonObject:
        others = {one.get("id") for one in results if _tag(one) in other_tags and is_region(one)}
        if others:
            context.warn(
                Message("Some tasks have labels on other texts, which were left out"),
                task.id,
                Message(
                    "To get them, import the file again with another field as the text "
                    "(--text-column)."
                ),
            )
        kept = [
            one
            for one in results
            if not (is_region(one) and _tag(one) in other_tags)
            and not ("from_id" in one and others & {str(one["from_id"]), str(one.get("to_id"))})
        ]
        return labels_of(kept, text)

    annotations = sorted(task.annotations, key=lambda one: one.changed)
    if context.options.labelled_by is None:
        annotations = [one for one in annotations if one.is_ground_truth] or annotations
    versions = {one.person: about_the_text(one.results) for one in annotations}
    person = whose_labels({name: _comparison_key(one) for name, one in versions.items()}, context)
    if person is not None:
        return versions[person]
    if task.prediction and not annotations:
        return {**about_the_text(task.prediction), "origin": "model"}
    return {}


def _comparison_key(labels: JsonObject) -> set[str]:
    """Return what two people's labels must share to agree, whatever order they were made in."""
    keys = ("label", "start", "end", "attributes")
    entities = {one["id"]: str([one[key] for key in keys]) for one in labels["entities"]}
    return {
        *entities.values(),
        *(
            str([link["type"], link.get("value"), [entities.get(i) for _, i in link["arguments"]]])
            for link in labels["links"]
        ),
    }


def _all_results(task: LabelStudioTask) -> list[JsonObject]:
    return [*(result for one in task.annotations for result in one.results), *task.prediction]


def _tag(result: JsonObject) -> str:
    return str(result.get("to_name") or result.get("from_name"))


def _labelled_fields(tasks: list[LabelStudioTask]) -> dict[str, str]:
    """Find the field that each Text tag shows, by looking for its mentions in the fields."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for task in tasks:
        for result in filter(is_region, _all_results(task)[:20]):
            mention, start = result["value"].get("text"), result["value"]["start"]
            for key, text in task.data.items():
                if isinstance(mention, str) and isinstance(text, str) and mention in text:
                    is_in_place = type(start) is int and text.startswith(mention, start)
                    votes[_tag(result)][key] += 1 + 2 * is_in_place + (key == _tag(result))
    return {tag: counts.most_common(1)[0][0] for tag, counts in votes.items()}


def _text_field(tasks: list[LabelStudioTask], labelled: set[str], context: ReadContext) -> str:
    lengths: Counter[str] = Counter()
    for task in tasks:
        lengths.update({key: len(text) for key, text in task.data.items() if isinstance(text, str)})
    chosen = [key for key in context.options.table.text_columns if key in lengths]
    likely = chosen or sorted(labelled) or (["text"] if "text" in lengths else [])
    likely = likely or [key for key in lengths if lengths[key] > 0.8 * lengths.total()]
    if len(likely) != 1:
        raise CnerError(
            "It is not clear which field of the tasks holds the text, or several do. "
            "Choose one (--text-column): {fields}.",
            fields=listed(likely or list(lengths), 20),
        )
    return likely[0]
