"""Read one brat document."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from app.formats.brat.configuration import configure
from app.formats.brat.lines import SENTENCE_NOTE, one_line, parse_entity, parse_link
from app.formats.brat.spelling import VALUE
from app.formats.core.format import SourceFile
from app.formats.core.json_files import flattened, mapping, string
from app.formats.core.links import NOTE_TYPE, valid_links
from app.formats.core.problems import excerpt, failing_at
from app.formats.core.reading import BOM, ReadContext
from app.formats.core.record_builder import RecordBuilder, mention_matches
from app.formats.core.record_details import confirmed_in, with_details
from app.formats.shared.sidecar import read_sidecar, sidecar_of
from app.formats.shared.standoff import StandoffEntity, labelled_record, read_standoff_lines
from cner_model.text import CnerError, Link, Record
from cner_model.text.labels import FLAG_VALUE


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    text = context.text(source.path)
    sidecar = sidecar_of(source.path)
    with failing_at(sidecar):
        details = read_sidecar(sidecar, context)
        name = string(details, "id", "") or source.path.stem
        had_bom = text.startswith(BOM) and not details.get("bom_is_text")
        text = text[had_bom:]
        confirmed = confirmed_in(details, text)
        notes = flattened(mapping(details, "notes"))
        rewritten = flattened(mapping(details, "lines"))
    builder = RecordBuilder(context, name, text)
    sentence_notes: dict[str, str] = {}
    if source.labels is None or context.options.text_only:
        record, details = builder.record(confirmed=()), {**details, "origin": None}
    else:
        annotations = _Annotations(builder, source.labels, notes)
        links = annotations.read(source.path, had_bom, rewritten)
        sentence_notes = annotations.sentence_notes
        record = labelled_record(builder, confirmed)
        record = replace(record, links=links) if links else record
    with failing_at(sidecar):
        record = with_details(record, details) if details else record
    yield (
        replace(record, metadata={**record.metadata, **sentence_notes})
        if sentence_notes
        else record
    )


class _Annotations:
    """Reads the lines of one `.ann` file, which may come in any order."""

    def __init__(self, builder: RecordBuilder, path: Path, exact_notes: dict[str, str]) -> None:
        self._builder = builder
        self._context = builder.context
        self._path = path
        self._exact_notes = exact_notes
        self._spellings = configure(path.parent, builder.context)
        self._lines: dict[str, int] = {}
        self.sentence_notes: dict[str, str] = {}
        self._extra_columns: list[tuple[str, str]] = []

    def read(self, text_path: Path, had_bom: bool, rewritten: dict[str, str]) -> tuple[Link, ...]:
        """Add the entities with their attributes and notes, and return the other lines as links.

        `rewritten` maps each line that our export changed for brat to the line that it replaced.
        """
        with failing_at(self._path):
            lines = [
                (number, line.lstrip())
                for number, line in self._context.numbered_lines(self._path, text_path)
            ]
        # If someone has edited one of those lines, the file is read as it is.
        if rewritten and rewritten.keys() <= {line for _, line in lines}:
            lines = [(n, was) for n, line in lines if (was := rewritten.get(line, line))]
        entity_lines = [numbered for numbered in lines if numbered[1].startswith("T")]
        textless = read_standoff_lines(
            self._builder, text_path, self._path, entity_lines, self._parse_entity, had_bom
        )
        if len(entity_lines) == len(lines) and not self._extra_columns:
            return ()
        places = {entity.id: index for index, entity in enumerate(self._builder.entities)}
        links = []
        for number, line in lines:
            if not line.startswith("T"):
                with self._context.at(self._path, number):
                    link = self._link(number, line)
                    target = link.arguments[0][1]
                    index, key = places.get(target), f"{link.type} {target}"
                    if link.kind == "note" and SENTENCE_NOTE.fullmatch(key):
                        self.sentence_notes[key] = (
                            f"{self.sentence_notes.get(key, '')} {link.text}".strip()
                        )
                    elif index is None or not self._attach_to_entity(link, index):
                        self._register(link.id, number)
                        links.append(link)
        for entity_id, column in self._extra_columns:
            if entity_id in places:
                entity = self._builder.entities[places[entity_id]]
                note = f"{entity.note}\n{column}".strip()
                self._builder.entities[places[entity_id]] = replace(entity, note=note)
        return valid_links(self._builder, links, self._path, self._lines, textless)

    def _parse_entity(self, number: int, line: str) -> StandoffEntity:
        entry = parse_entity(number, line)
        if entry.id in self._lines:
            self._builder.unconfirm_around(entry.spans, entry.quoted)
        self._register(entry.id, number)
        text, quoted = self._builder.text, entry.quoted or ""
        if "\t" not in quoted or mention_matches(text, entry.spans, quoted):
            return entry
        # brat ignores a column after the words, which may hold tabs themselves.
        tabs = sum(text.count("\t", start, end) for start, end in entry.spans)
        columns = quoted.split("\t")
        self._extra_columns.append((entry.id, " ".join(columns[tabs + 1 :])))
        return entry._replace(quoted="\t".join(columns[: tabs + 1]))

    def _link(self, number: int, line: str) -> Link:
        try:
            link = parse_link(number, line)
        except CnerError:
            # A line of no known kind may be an entity that lost its id.
            if not line.startswith(tuple("AMREN#*")):
                self._builder.unconfirm_around()
            raise
        if not self._spellings:
            return link
        roles = tuple((self._name(role), target) for role, target in link.arguments)
        return replace(
            link,
            type=self._name(link.type),
            arguments=roles,
            value=self._spellings.get(VALUE + link.value, link.value),
        )

    def _name(self, spelling: str) -> str:
        return self._spellings.get(spelling, spelling)

    def _register(self, annotation_id: str, number: int) -> None:
        if self._lines.setdefault(annotation_id, number) != number:
            raise CnerError(
                "The id {id} is already used on line {line}.",
                id=excerpt(annotation_id),
                line=self._lines[annotation_id],
            )

    def _attach_to_entity(self, link: Link, index: int) -> bool:
        """Store an attribute or a first note on its entity, and tell whether that was done."""
        entity = self._builder.entities[index]
        if link.kind == "attribute":
            value = link.value or FLAG_VALUE
            if entity.attributes.get(link.type, value) != value:
                raise CnerError(
                    "{id} already has another value of {name}.",
                    id=excerpt(entity.id),
                    name=excerpt(link.type),
                )
            self._builder.set_attribute(index, link.type, value)
            if link.text.strip():
                self._extra_columns.append((entity.id, link.text))
            return True
        if link.kind == "note" and link.type == NOTE_TYPE and link.text and not entity.note:
            exact = self._exact_notes.get(entity.id, "")
            note = exact if one_line(exact) == link.text else link.text
            self._builder.entities[index] = replace(entity, note=note)
            return True
        return False
