"""Read one brat document."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from app.formats.brat.configuration import configure
from app.formats.brat.lines import NOTE_TYPE, SIDECAR_SUFFIX, one_line, parse_entity, parse_link
from app.formats.draft import Draft
from app.formats.format import Source
from app.formats.json_files import JsonObject, flattened, mapping, parse, string
from app.formats.links import anchored, dangling
from app.formats.problems import excerpt, placed
from app.formats.reading import BOM, Reading
from app.formats.record_details import confirmed_in, with_details
from app.formats.standoff import Claim, read_claims
from cner_model.text import CnerError, Link, Record
from cner_model.text.labels import FLAG_VALUE


def read(source: Source, reading: Reading) -> Iterator[Record]:
    text = reading.text(source.path)
    sidecar = source.path.with_suffix(SIDECAR_SUFFIX)
    with placed(sidecar):
        details = _details(sidecar, reading)
        name = string(details, "id", "") or source.path.stem
        had_bom = text.startswith(BOM) and not details.get("bom_is_text")
        text = text[had_bom:]
        confirmed = confirmed_in(details, text)
        notes = flattened(mapping(details, "notes"))
    draft = Draft(reading, name, text)
    if source.labels is None or reading.options.text_only:
        record, details = draft.record(confirmed=()), {**details, "origin": None}
    else:
        links = _Annotations(draft, source.labels, notes).read(source.path, had_bom)
        record = replace(draft.record(confirmed), links=links)
    with placed(sidecar):
        record = with_details(record, details) if details else record
    yield record


def _details(sidecar: Path, reading: Reading) -> JsonObject:
    if not sidecar.exists():
        return {}
    details = parse(reading.text(sidecar).removeprefix(BOM))
    if not isinstance(details, dict):
        raise CnerError("A record must be a JSON object, in braces.")
    return details


class _Annotations:
    """The lines of one `.ann` file, in any order."""

    def __init__(self, draft: Draft, path: Path, exact_notes: dict[str, str]) -> None:
        self._draft = draft
        self._reading = draft.reading
        self._path = path
        self._exact_notes = exact_notes
        self._spellings = configure(path.parent, draft.reading)
        self._lines: dict[str, int] = {}

    def read(self, text_path: Path, had_bom: bool) -> tuple[Link, ...]:
        """Add the entities to the draft, with their attributes and notes. Gives the other lines."""
        with placed(self._path):
            lines = [
                (number, line.lstrip())
                for number, line in self._reading.short_lines(self._path, text_path)
            ]
        entity_lines = [numbered for numbered in lines if numbered[1].startswith("T")]
        read_claims(self._draft, text_path, self._path, entity_lines, self._claim, had_bom)
        if len(entity_lines) == len(lines):
            return ()
        places = {entity.id: index for index, entity in enumerate(self._draft.entities)}
        links = []
        for number, line in lines:
            if not line.startswith("T"):
                with self._reading.at(self._path, number):
                    link = self._link(number, line)
                    index = places.get(link.arguments[0][1])
                    if index is None or not self._absorb(link, index):
                        self._register(link.id, number)
                        links.append(link)
        kept, harmed = anchored(links, places)
        for link in harmed:
            self._reading.fault(self._path, self._lines[link.id], dangling(link))
        return tuple(kept)

    def _claim(self, number: int, line: str) -> Claim:
        claim = parse_entity(number, line)
        if claim.id in self._lines:
            self._draft.doubt(claim.spans, claim.quoted)
        self._register(claim.id, number)
        return claim

    def _link(self, number: int, line: str) -> Link:
        try:
            link = parse_link(number, line)
        except CnerError:
            # A line of no known kind may be an entity that lost its id.
            if not line.startswith(tuple("AMREN#*")):
                self._draft.doubt()
            raise
        if not self._spellings:
            return link
        roles = tuple((self._name(role), target) for role, target in link.arguments)
        return replace(
            link, type=self._name(link.type), arguments=roles, value=self._name(link.value)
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

    def _absorb(self, link: Link, index: int) -> bool:
        """Make an attribute or a first note part of its entity."""
        entity = self._draft.entities[index]
        if link.kind == "attribute":
            value = link.value or FLAG_VALUE
            if entity.attributes.get(link.type, value) != value:
                raise CnerError(
                    "{id} already has another value of {name}.",
                    id=excerpt(entity.id),
                    name=excerpt(link.type),
                )
            self._draft.amend(index, link.type, value)
            return True
        if link.kind == "note" and link.type == NOTE_TYPE and link.text and not entity.note:
            exact = self._exact_notes.get(entity.id, "")
            note = exact if one_line(exact) == link.text else link.text
            self._draft.entities[index] = replace(entity, note=note)
            return True
        return False
