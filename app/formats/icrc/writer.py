"""Write each character of a record on a line, with its tags in both schemes."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from app.formats.core.writing import WriteContext
from app.formats.icrc import escapes
from app.formats.icrc.tags import NO_ENTITY, UNCONFIRMED_TAG, tag_group
from app.formats.shared.sentence_blocks import SentenceBlock, sentence_blocks
from app.formats.shared.token_files import SplitFiles
from cner_model.text import Entity, Message, Record
from cner_model.text.records import overlap_groups


def write(records: Iterable[Record], folder: Path, context: WriteContext) -> None:
    named: set[tuple[str, str]] = set()
    with SplitFiles(folder, ".icrc") as files:
        for record in records:
            stream = files.stream(record)
            lines = [f"# id = {escapes.IN_NAMES.sub(escapes.escape, record.name)}"]
            if record.model_labelled:
                lines.append("# origin = model")
            for label in map(context.label, sorted({one.label for one in record.entities})):
                if label.name != label.id and (stream.name, label.id) not in named:
                    named.add((stream.name, label.id))
                    lines.append(
                        f"# label {label.id} = {escapes.IN_NAMES.sub(escapes.escape, label.name)}"
                    )
            divided = list(sentence_blocks(record, context))
            entities = [entity for block in divided for entity in block.entities or ()]
            rows = _rows_of(record.text, _tag_columns(record, divided, entities, context))
            for (start, end), _ in divided:
                lines += [*rows[start:end], ""]
            stream.writelines(f"{line}\n" for line in lines)
            context.wrote(record, len(entities))


def _tag_columns(
    record: Record,
    divided: Iterable[SentenceBlock],
    entities: Sequence[Entity],
    context: WriteContext,
) -> list[str]:
    columns: list[str] = []
    for (start, end), inside in divided:
        columns += [f"{UNCONFIRMED_TAG}\t{UNCONFIRMED_TAG}" if inside is None else NO_ENTITY] * (
            end - start
        )
    for group in overlap_groups(entities):
        start, tags, lost = tag_group(record.text, group)
        columns[start : start + len(tags)] = tags
        if lost:
            what = Message(
                "Some entities are only in the multi-label column, because biohd1234 tags "
                "cannot hold them"
            )
            context.lose_entities(
                what, record, lost, Message("Read the multi-label column to get them all.")
            )
    return columns


def _rows_of(text: str, columns: Sequence[str]) -> list[str]:
    characters = list(text)
    for found in escapes.IN_TEXT.finditer(text):
        characters[found.start()] = escapes.escape(found)
    return [
        f"{character}\t{offset}\t{tags}"
        for character, offset, tags in zip(characters, range(len(text)), columns, strict=True)
    ]
