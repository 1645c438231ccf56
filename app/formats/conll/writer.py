"""Write the confirmed sentences as tokens and tags, in the chosen scheme."""

from collections.abc import Iterable
from pathlib import Path

from app.formats.core.notices import Notice
from app.formats.core.writing import WriteContext
from app.formats.shared.sentence_blocks import sentence_blocks
from app.formats.shared.token_files import SplitFiles
from cner_model.schemes import SCHEMES
from cner_model.text import Entity, Fragment, Message, Record
from cner_model.text.passages import canonical_entities
from cner_model.text.tokens import tokenize


def write(records: Iterable[Record], folder: Path, context: WriteContext) -> None:
    with SplitFiles(folder, ".conll") as files:
        for record in records:
            lines: list[str] = []
            written = 0
            for span, entities in sentence_blocks(record, context):
                if entities is not None:
                    rows, kept = _rows_of(record, span, entities, context)
                    lines += [*rows, ""]
                    written += kept
            if not (record.wholly_confirmed or record.model_labelled):
                context.losses.warn(
                    Message("The unconfirmed text of some records was left out"),
                    record.name,
                    Message("Confirm those sentences and export again."),
                )
            if lines:
                files.stream(record).write("\n".join([*lines, ""]))
                context.wrote(record, written)
    context.caveats.append(
        Notice(Message("CoNLL holds no record names, label names or whitespace."))
    )


def _rows_of(
    record: Record, span: Fragment, entities: Iterable[Entity], context: WriteContext
) -> tuple[list[str], int]:
    """Return the lines of a sentence, and how many of its entities they hold."""
    text = span.of(record.text)
    inside = canonical_entities(text, (entity.shifted(-span.start) for entity in entities))
    cuts = {edge for entity in inside for fragment in entity.fragments for edge in fragment}
    tokens = [
        token
        for token in tokenize(text, context.options.language, cuts)
        if not token.of(text).isspace()
    ]
    encoding = SCHEMES[context.options.scheme].encode(text, tokens, inside)
    what = Message(
        "Entities that {scheme} tags cannot hold were left out", scheme=context.options.scheme
    )
    context.lose_entities(
        what,
        record,
        (entity.shifted(span.start) for entity in encoding.lost),
        Message("To keep them, choose another tagging scheme, or export as brat or JSON lines."),
    )
    rows = [f"{token.of(text)}\t{tag}" for token, tag in zip(tokens, encoding.tags, strict=True)]
    return rows, len(inside) - len(encoding.lost)
