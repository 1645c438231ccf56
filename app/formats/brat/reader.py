"""Read one brat document."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from app.formats.brat.configuration import configure
from app.formats.brat.lines import NOTE_TYPE, SENTENCE_NOTE, one_line, parse_entity, parse_link
from app.formats.brat.sidecar import read_sidecar, sidecar_of
from app.formats.brat.spelling import VALUE
from app.formats.draft import Draft, agrees
from app.formats.format import Source
from app.formats.json_files import flattened, mapping, string
from app.formats.links import anchored, dangling
from app.formats.problems import excerpt, placed
from app.formats.reading import BOM, Reading
from app.formats.record_details import confirmed_in, with_details
from app.formats.standoff import Claim, labelled_record, read_claims
from cner_model.text import CnerError, Link, Record
from cner_model.text.labels import FLAG_VALUE


def read(source: Source, reading: Reading) -> Iterator[Record]:
    text = reading.text(source.path)
    sidecar = sidecar_of(source.path)
    with placed(sidecar):
        details = read_sidecar(sidecar, reading)
        name = string(details, "id", "") or source.path.stem
        had_bom = text.startswith(BOM) and not details.get("bom_is_text")
        text = text[had_bom:]
        confirmed = confirmed_in(details, text)
        notes = flattened(mapping(details, "notes"))
        rewritten = flattened(mapping(details, "lines"))
    draft = Draft(reading, name, text)
    sentence_notes: dict[str, str] = {}
    if source.labels is None or reading.options.text_only:
        record, details = draft.record(confirmed=()), {**details, "origin": None}
    else:
        annotations = _Annotations(draft, source.labels, notes)
        links = annotations.read(source.path, had_bom, rewritten)
        sentence_notes = annotations.sentence_notes
        record = replace(labelled_record(draft, confirmed), links=links)
    with placed(sidecar):
        record = with_details(record, details) if details else record
    yield (
        replace(record, metadata={**record.metadata, **sentence_notes})
        if sentence_notes
        else record
    )


class _Annotations:
    """The lines of one `.ann` file, in any order."""

    def __init__(self, draft: Draft, path: Path, exact_notes: dict[str, str]) -> None:
        self._draft = draft
        self._reading = draft.reading
        self._path = path
        self._exact_notes = exact_notes
        self._spellings = configure(path.parent, draft.reading)
        self._lines: dict[str, int] = {}
        self.sentence_notes: dict[str, str] = {}
        self._extra_columns: list[tuple[str, str]] = []

    def read(self, text_path: Path, had_bom: bool, rewritten: dict[str, str]) -> tuple[Link, ...]:
        """Add the entities to the draft, with their attributes and notes. Gives the other lines.

        `rewritten` has the lines that an export changed for brat, each with what it stands for.
        """
        with placed(self._path):
            lines = [
                (number, line.lstrip())
                for number, line in self._reading.short_lines(self._path, text_path)
            ]
        # Once someone has edited one of those lines, the file counts as it stands.
        if rewritten and rewritten.keys() <= {line for _, line in lines}:
            lines = [(n, was) for n, line in lines if (was := rewritten.get(line, line))]
        entity_lines = [numbered for numbered in lines if numbered[1].startswith("T")]
        textless = read_claims(
            self._draft, text_path, self._path, entity_lines, self._claim, had_bom
        )
        if len(entity_lines) == len(lines) and not self._extra_columns:
            return ()
        places = {entity.id: index for index, entity in enumerate(self._draft.entities)}
        links = []
        for number, line in lines:
            if not line.startswith("T"):
                with self._reading.at(self._path, number):
                    link = self._link(number, line)
                    target = link.arguments[0][1]
                    index, key = places.get(target), f"{link.type} {target}"
                    if link.kind == "note" and SENTENCE_NOTE.fullmatch(key):
                        self.sentence_notes[key] = (
                            f"{self.sentence_notes.get(key, '')} {link.text}".strip()
                        )
                    elif index is None or not self._absorb(link, index):
                        self._register(link.id, number)
                        links.append(link)
        for entity_id, column in self._extra_columns:
            if entity_id in places:
                entity = self._draft.entities[places[entity_id]]
                note = f"{entity.note}\n{column}".strip()
                self._draft.entities[places[entity_id]] = replace(entity, note=note)
        kept, harmed = anchored(links, [*places, *textless])
        for link in harmed:
            self._reading.fault(self._path, self._lines[link.id], dangling(link))
        return tuple(anchored(kept, places)[0] if textless else kept)

    def _claim(self, number: int, line: str) -> Claim:
        claim = parse_entity(number, line)
        if claim.id in self._lines:
            self._draft.doubt(claim.spans, claim.quoted)
        self._register(claim.id, number)
        text, quoted = self._draft.text, claim.quoted or ""
        if "\t" not in quoted or agrees(text, claim.spans, quoted):
            return claim
        # brat ignores a column after the words, which may hold tabs themselves.
        tabs = sum(text.count("\t", start, end) for start, end in claim.spans)
        columns = quoted.split("\t")
        self._extra_columns.append((claim.id, " ".join(columns[tabs + 1 :])))
        return claim._replace(quoted="\t".join(columns[: tabs + 1]))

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
            if link.text.strip():
                self._extra_columns.append((entity.id, link.text))
            return True
        if link.kind == "note" and link.type == NOTE_TYPE and link.text and not entity.note:
            exact = self._exact_notes.get(entity.id, "")
            note = exact if one_line(exact) == link.text else link.text
            self._draft.entities[index] = replace(entity, note=note)
            return True
        return False
