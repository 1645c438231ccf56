"""Build a record from a file's entities, checking each one against the text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from app.formats.core import limits
from app.formats.core.label_registry import too_long_a_name
from app.formats.core.problems import excerpt, failing_at
from app.formats.core.reading import ReadContext
from cner_model.text import CnerError, Entity, Fragment, Fragments, Record, Split
from cner_model.text.sentences import split_sentences
from cner_model.text.spans import merged

Spans = Sequence[tuple[int, int]]

Item = TypeVar("Item")

_SURROGATE = re.compile("[\ud800-\udfff]")


def check_text(text: str) -> str:
    """Return the text, or raise if it is too long or is not valid Unicode."""
    limits.check_length(len(text))
    if _SURROGATE.search(text):
        raise CnerError("The text holds half of a character (an unpaired surrogate).")
    return text


def check_name(name: str) -> str:
    """Return the name, or raise if it is too long or is not valid Unicode."""
    if len(name) > limits.NAME_CHARACTERS:
        raise too_long_a_name()
    if _SURROGATE.search(name):
        raise CnerError("The name is not valid Unicode. Rename it.")
    return name


def not_a_range(start: int, end: int, text: str) -> CnerError:
    return CnerError(
        "The offsets {start}-{end} are not a range of the text, which has {length} characters.",
        start=excerpt(start),
        end=excerpt(end),
        length=len(text),
    )


def mention_matches(text: str, spans: Spans, quoted: str) -> bool:
    """Tell whether the spans hold the quoted words, ignoring spacing and the spans' order."""
    if len(spans) == 1 and text[spans[0][0] : spans[0][1]] == quoted:
        return True
    wanted = _letters(quoted)
    return any(
        _letters("".join(text[start:end] for start, end in order)) == wanted
        for order in (spans, sorted(spans))
    )


def _letters(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(text.split()))


class RecordBuilder:
    """Collects the entities of one record. A sentence with a faulty entity stays unconfirmed."""

    def __init__(self, context: ReadContext, name: str, text: str) -> None:
        if not name:
            raise CnerError("The record's id is empty. Give it one.")
        self.context = context
        self.name = check_name(name)
        self.text = check_text(text)
        self.entities: list[Entity] = []
        self._skipped: list[tuple[int, int]] = []

    def add(
        self,
        label: str,
        spans: Spans,
        quoted: str | None = None,
        *,
        entity_id: str = "",
        attributes: Mapping[str, str] | None = None,
        note: str = "",
        confidence: float | None = None,
    ) -> None:
        """Add an entity. If it is faulty, raise, and leave the text around it unconfirmed."""
        try:
            fragments = self._fragments(spans, quoted)
            label_id = self.context.labels.id_of(label)
        except CnerError:
            self.unconfirm_around(spans, quoted)
            raise
        attributes = attributes or {}
        for name, value in attributes.items():
            self.context.labels.allow(label_id, name, value)
        self.entities.append(Entity(label_id, fragments, attributes, note, entity_id, confidence))

    def add_each(
        self, path: Path, items: Iterable[tuple[int, Item]], take: Callable[[int, Item], None]
    ) -> None:
        """Call `take` with each line number and item. An error is reported and skips that item."""
        for count, (line, item) in enumerate(items):
            if count == limits.RECORD_ENTITIES:
                with failing_at(path, line):
                    limits.check_entities(count + 1)
            skipped_before = len(self._skipped)
            try:
                take(line, item)
            except CnerError as error:
                if len(self._skipped) == skipped_before:
                    self.unconfirm_around()
                self.context.report_problem(path, line, error.message)

    def unconfirm_around(self, spans: Spans = (), quoted: str | None = None) -> None:
        """Leave unconfirmed the text around an entity that was skipped.

        That covers its offsets and the nearest copy of its words, or else the whole record.
        """
        places = [(start, max(end, start + 1)) for start, end in spans if self._holds(start)]
        for word in (quoted or "").split()[:8]:
            near = places[0][0] if places else len(self.text)
            found = {self.text.rfind(word, 0, near + len(word)), self.text.find(word, near)} - {-1}
            if found:
                start = min(found, key=lambda offset: abs(offset - near))
                places.append((start, start + len(word)))
        self._skipped += places or [(0, len(self.text))]

    def record(
        self,
        confirmed: Iterable[tuple[int, int]] | None = None,
        *,
        split: Split | None = None,
        is_numbered: bool = False,
    ) -> Record:
        """Return the record, confirmed in the given ranges or else throughout.

        Sentences with a skipped entity are left unconfirmed.
        """
        ranges = merged([(0, len(self.text))] if confirmed is None else confirmed)
        if self._skipped:
            ranges = self._without_skipped(ranges)
        entities = tuple(self.entities)
        return Record(self.name, self.text, entities, ranges, split=split, is_numbered=is_numbered)

    def _without_skipped(self, ranges: Fragments) -> Fragments:
        kept = bytearray(len(self.text))
        skipped = bytearray(len(self.text))
        for mask, spans in ((kept, ranges), (skipped, merged(self._skipped))):
            for start, end in spans:
                mask[start:end] = b"\1" * (min(end, len(self.text)) - start)
        for start, end in split_sentences(self.text, self.context.options.language):
            if skipped.find(1, start, end) >= 0:
                kept[start:end] = bytes(end - start)
        runs = (Fragment(*run.span()) for run in re.finditer(b"\1+", kept))
        return tuple(run for run in runs if not run.of(self.text).isspace())

    def _holds(self, offset: int) -> bool:
        return 0 <= offset < len(self.text)

    def _fragments(self, spans: Spans, quoted: str | None) -> Fragments:
        if len(spans) == 1:
            start, end = spans[0]
            found = self.text[start:end]
            if 0 <= start < end <= len(self.text) and quoted in (None, found) and found.strip():
                return (Fragment(start, end),)
        for start, end in spans:
            if not 0 <= start < end <= len(self.text):
                raise not_a_range(start, end, self.text)
        if quoted is not None and not mention_matches(self.text, spans, quoted):
            raise CnerError(
                "The mention is “{quoted}”, but the text at its offsets is “{found}”.",
                quoted=excerpt(quoted),
                found=excerpt(" ".join(self.text[start:end] for start, end in spans)),
            )
        fragments = merged(spans)
        if all(self.text[start:end].isspace() for start, end in fragments):
            raise CnerError("The entity holds no text.")
        return fragments

    def set_attribute(self, index: int, attribute: str, value: str) -> None:
        entity = self.entities[index]
        self.context.labels.allow(entity.label, attribute, value)
        self.entities[index] = replace(entity, attributes={**entity.attributes, attribute: value})
