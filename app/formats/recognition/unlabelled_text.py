"""Check and tidy the text of a record that arrives without labels."""

from app.formats import conll
from app.formats.catalogue import FORMATS
from app.formats.checks.inline_labels import refuse_inline_labels
from app.formats.checks.label_files import has_tag_columns, unread_labels
from app.formats.core.format import SourceFile
from app.formats.core.problems import excerpt
from app.formats.core.reading import ReadContext
from app.formats.recognition.html_references import has_references, with_references_decoded
from cner_model.text import CnerError, Message, Record


def checked_unlabelled(record: Record, source: SourceFile, context: ReadContext) -> Record:
    """Refuse labels that would be taken for text, and decode HTML references if that is wanted."""
    options, row = context.options, FORMATS[source.format]
    if row.holds_plain_text and (options.format or "").lower() != "txt":
        try:
            refuse_inline_labels(record.text, context)
        except CnerError as error:
            if record.name == source.path.stem:
                raise
            raise CnerError(
                "The record {name}: {cause}", name=excerpt(record.name), cause=error.message
            ) from None
    if row.holds_plain_text and row.is_binary and not row.is_table and not options.keep_markup:
        _refuse_pasted_labels(record.text)
    if not has_references(record.text):
        return record
    if options.decode_html:
        return with_references_decoded(record)
    what = Message("Some records contain HTML references such as &nbsp;")
    context.warn(
        what,
        record.name,
        Message(
            "To turn them into characters, undo this import and import again with "
            "decoding (--decode-html)."
        ),
    )
    return record


def _refuse_pasted_labels(text: str) -> None:
    if conll.looks_like(text) or has_tag_columns(text) or unread_labels(text):
        raise CnerError(
            "The document seems to hold tags or offsets of labels, which are not read from it. "
            "Save them as text. If they are part of the record, keep them (--keep-markup)."
        )
