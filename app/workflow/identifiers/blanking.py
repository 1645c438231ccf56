"""Blank identifiers in the text that clinical models learn from, so no vocabulary holds one."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.identifiers.rewriting import rewritten
from app.workflow.identifiers.scanning import scan
from app.workflow.identifiers.stored import (
    RecordIdentifiers,
    clipped,
    each_record,
    joined,
    lies_in,
    marked_values,
    matcher_of,
    overlaps_any,
)
from cner_model.identifiers import Identifier, Kind
from cner_model.text import Fragment, Message, Progress, Record


class Blanks:
    """Blanks these records' identifiers, marked or found. No offset changes.

    Letters and digits become others of their sort, so that the sentence keeps its shape.
    """

    def __init__(self, writer: PacedWriter, ids: Collection[str], progress: Progress) -> None:
        scan(writer, progress, ids)
        with writer.project.read() as connection:
            self._matcher = matcher_of(marked_values(connection))
        self._records: dict[str, RecordIdentifiers] = {}
        self._spans: dict[str, list[Identifier]] = {}
        self._texts: dict[str, str] = {}
        for done, record in enumerate(each_record(writer.project, ids, self._matcher)):
            progress(Message("Collecting identifiers"), done, len(ids))
            if spans := record.all:
                self._records[record.id], self._spans[record.id] = record, spans

    def record(self, record_id: str, record: Record) -> Record:
        """Return a labelled record with its identifiers blanked, and no entity inside one.

        What was only found stays if a person labelled it as clinical, as with an eponym.
        """
        if record_id not in self._spans:
            return record
        own = self._records[record_id]
        clinical = [span for entity in record.entities for span in entity.fragments]
        marked = [*own.marked, *own.open_matches]
        found = (one for one in clipped(own.found, clinical) if not overlaps_any(one, clinical))
        self._spans[record_id] = joined([*marked, *found])
        self._texts.pop(record_id, None)
        entities = (one for one in record.entities if not lies_in(one.extent, marked))
        return replace(record, text=self._text(record_id), entities=tuple(entities))

    def sentence(self, record_id: str, span: Fragment, text: str) -> str:
        """Return the text of an unlabelled sentence with its identifiers blanked."""
        return span.of(self._text(record_id)) if record_id in self._spans else text

    def is_clean(self, term: str) -> bool:
        """Return whether a dictionary's term holds no marked value."""
        return not (self._matcher and self._matcher.find(term))

    def places(self) -> Iterator[tuple[str, int]]:
        """Yield the record id and the offset of each blanked letter. Models fold digits anyway."""
        for record_id, spans in self._spans.items():
            text = self._records[record_id].text
            for start, end, kind in spans:
                if kind not in _KEEP_THEIR_WORDS:
                    yield from ((record_id, at) for at in range(start, end) if text[at].isalpha())

    def _text(self, record_id: str) -> str:
        if record_id not in self._texts:
            text, spans = self._records[record_id].text, self._spans[record_id]
            blanks = ((Fragment(one.start, one.end), _blank(text, one)) for one in spans)
            self._texts[record_id] = rewritten(text, blanks)[0]
        return self._texts[record_id]


_KEEP_THEIR_WORDS = (Kind.DATE, Kind.AGE)
"""Without their digits, 年月日 and “years old” identify nobody."""


def _blank(text: str, one: Identifier) -> str:
    def blank(character: str) -> str:
        if character.isdigit():
            return "0"
        if not character.isalpha() or one.kind in _KEEP_THEIR_WORDS:
            return character
        return "X" if character.isupper() else "x" if character.islower() else "某"

    return "".join(map(blank, text[one.start : one.end]))
