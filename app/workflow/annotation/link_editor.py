"""Write the rows of relations and codes within one operation."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import bindparam, select

from app.workflow.annotation.decisions import Choice, record_acceptance, record_refusal
from app.workflow.annotation.record_editor import RecordEditor, changed_elsewhere, editing_record
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.annotator_versions import SentenceVersions, annotators_by_id
from app.workflow.core.change import Change
from app.workflow.core.confirmations import add_confirmations
from app.workflow.core.layers import CODES, ENTITIES, RELATIONS, Layer
from app.workflow.core.link_versions import LinkReader, ShownLink
from app.workflow.core.people import ADJUDICATION, Role
from app.workflow.core.rows import (
    ConfirmationMode,
    Decision,
    Values,
    ownership_values,
    starting_within,
)
from app.workflow.suggestions.annotations import Annotation, CodeView, RelationView, SentenceView
from cner_model.text import CnerError, Fragment
from cner_model.text.links import CODE_TYPE
from db.ids import new_id
from db.tables.labelling import entities

LinkView = RelationView | CodeView

_ENTITY = select(entities).where(entities.c.id == bindparam("id"))


class LinkEditor:
    """Edits the relations and codes of one record. A colleague's version is copied first."""

    def __init__(self, editor: RecordEditor) -> None:
        self._editor = editor
        self._journal = editor.journal
        self._viewer = editor.visibility.viewer
        self._ends: dict[str, Values] = {}
        self._owners: dict[tuple[Layer, str], str] = {}
        self._copies: dict[str, Values] = {}
        self._reader = LinkReader(
            self._journal.connection, editor.visibility, editor.record_id, editor.text
        )

    def end(self, annotation: Annotation) -> Values:
        """Return an entity's row, whoever owns it. A suggested entity is accepted."""
        entity_id = annotation.entity.id
        if entity_id not in self._ends:
            if annotation.suggested:
                self._ends[entity_id] = self._editor.own_row(annotation)
            elif found := self._journal.selected(_ENTITY, {"id": entity_id}):
                self._ends[entity_id] = found[0]
            else:
                raise changed_elsewhere()
        return self._ends[entity_id]

    def note_end(self, annotation: Annotation, row: Values) -> None:
        """Note the row of an entity that this operation has already accepted or edited."""
        self._ends[annotation.entity.id] = row

    def add(self, links: Iterable[LinkView]) -> list[str]:
        """Store relations and codes, and return their ids. A suggested one counts as accepted."""
        new = list({one.id: one for one in links}.values())
        ends = [[self.end(annotation) for annotation in one.ends] for one in new]
        ids = []
        for layer in (RELATIONS, CODES):
            rows = [
                self._new_row(one, of_link)
                for one, of_link in zip(new, ends, strict=True)
                if _layer_of(one) is layer
            ]
            self._journal.insert_all(layer.table, rows)
            ids += [row["id"] for row in rows]
        self._journal.attached.update(ids)
        record_acceptance(self._journal, (Choice.of_link(one) for one in new if one.suggested))
        return ids

    def remove(self, link: LinkView, decision: Decision = Decision.REJECTED) -> None:
        """Delete a relation or a code, or reject a suggested one. Neither is suggested again."""
        record_refusal(self._journal, Choice.of_link(link), decision)
        if not link.suggested:
            table = _layer_of(link).table
            self._journal.delete(table, table.c.id == self._own_row(link)["id"])

    def replace(self, old: RelationView, new: RelationView) -> str:
        """Put a relation between the same entities in another's place, and return its id."""
        if old.suggested:
            self.remove(old, Decision.CHANGED)
            return self.add([new])[0]
        record_refusal(self._journal, Choice.of_link(old), Decision.CHANGED)
        row = self._own_row(old)
        head, tail = (self.end(one)["id"] for one in new.ends)
        # A file's own roles, such as Drug and Effect, are kept. The head's sorts first.
        head_role, tail_role = sorted((row["head_role"], row["tail_role"]))
        self._journal.update(
            RELATIONS.table,
            row,
            type=new.type,
            source=str(new.source),
            at=time.time(),
            lost_ids=None,
            head_id=head,
            tail_id=tail,
            head_role=head_role,
            tail_role=tail_role,
        )
        return str(row["id"])

    def owner(self, layer: Layer, versions: SentenceVersions, *, ruling: bool = False) -> str:
        """Return who owns edits of a sentence's layer, after copying what is shown to them.

        A lead's correction of a confirmed version adjudicates it. Anyone else's is a new version.
        """
        key, viewer = (layer, versions.sentence.id), self._viewer
        if key not in self._owners:
            authors = self._reader.confirmed_by(layer, versions)
            is_own = authors in ([], [viewer.id]) and not ruling
            owner = ADJUDICATION if viewer.role == Role.LEAD and not is_own else viewer
            self._owners[key] = owner.id
            if authors != [owner.id]:
                self.copy_shown(layer, versions, owner.id)
                if authors:
                    mode = ConfirmationMode.REVIEWED
                    add_confirmations(self._journal, versions.sentence, owner.id, mode, [layer])
        return self._owners[key]

    def take_over(self, annotation: Annotation) -> None:
        """Make the relations and codes of an entity the annotator's to edit."""
        for layer in (RELATIONS, CODES):
            for link in self._reader.links(layer, annotation.entity.extent):
                is_on_it = any(end.id == annotation.entity.id for end in link.ends)
                if is_on_it and link.row["annotator_id"] != self._viewer.id:
                    self.owner(layer, self.sentence_at(link.row["start"]))

    def copy_shown(self, layer: Layer, versions: SentenceVersions, owner_id: str) -> None:
        """Make the owner's annotations of a layer in a sentence the same as those shown."""
        sentence, table = versions.sentence, layer.table
        shown = [
            link
            for link in self._reader.links(layer, sentence.span)
            if link.row["start"] >= sentence.span.start
        ]
        if any(link.row["annotator_id"] != owner_id for link in shown):
            self._journal.delete(
                table,
                table.c.annotator_id == owner_id,
                table.c.id.not_in([link.row["id"] for link in shown]),
                starting_within(table, sentence.record_id, sentence.span),
            )
        for link in shown:
            if link.row["annotator_id"] != owner_id:
                own = {"id": new_id(), "annotator_id": owner_id, "import_id": None}
                copy = _on_shown_entities(link) | own
                self._copies[link.row["id"]] = self._journal.insert(table, copy)

    def has_confirmed(self, view: SentenceView, extent: Fragment) -> bool:
        """Return whether the annotator has confirmed a view's open layers since it was read."""
        found = self._reader.sentences_in(extent, read_ahead=0)
        versions = next((one for one in found if one.sentence.id == view.sentence.id), None)
        if versions is None:
            raise CnerError("That sentence has just been cut differently. Look at it again.")
        layer = view.open_layers[-1] if view.confirmed else ENTITIES
        return self._viewer.id in versions.modes(layer, self._editor.text)

    def sentence_at(self, offset: int) -> SentenceVersions:
        if versions := self._reader.sentence_at(offset):
            return versions
        raise changed_elsewhere()

    def _own_row(self, link: LinkView) -> Values:
        layer = _layer_of(link)
        found = self._journal.rows(layer.table, layer.table.c.id == link.id)
        if not found:
            raise changed_elsewhere()
        author, versions = found[0]["annotator_id"], self.sentence_at(found[0]["start"])
        authors = self._reader.confirmed_by(layer, versions)
        if author == self._viewer.id and self._is_open_later(layer, found[0]):
            return found[0]
        # A colleague's relation from a later sentence may reach into the viewer's own version.
        is_foreign = author != self._viewer.id and authors == [self._viewer.id]
        owner = self.owner(layer, versions, ruling=is_foreign)
        if author != owner and link.id not in self._copies:
            raise CnerError(
                "{name} made this relation. Ask the lead to change it.",
                name=annotators_by_id(self._journal.connection)[author].name,
            )
        return self._copies.get(link.id, found[0])

    def _new_row(self, link: LinkView, ends: Sequence[Values]) -> Values:
        layer = _layer_of(link)
        said = (link.type, "") if isinstance(link, RelationView) else (link.code, link.name)
        row = link_content(layer, ends, *said)
        owner = self._viewer.id
        if not self._is_open_later(layer, row):
            owner = self.owner(layer, self.sentence_at(row["start"]))
        ownership = ownership_values(self._editor.record_id, owner, link.source)
        return row | ownership

    def _is_open_later(self, layer: Layer, row: Values) -> bool:
        """Return whether a relation ends in a later sentence that is the viewer's to confirm.

        It is then part of the work on that sentence, and no correction of the earlier one.
        """
        first, last = self.sentence_at(row["start"]), self._reader.sentence_at(row["end"] - 1)
        return (
            last is not None
            and last is not first
            and self._reader.confirmed_by(layer, last) in ([], [self._viewer.id])
            and self._reader.confirmed_by(layer, first) not in ([], [ADJUDICATION.id])
        )


def accept(session: AnnotationSession, links: Sequence[LinkView]) -> Change:
    """Accept suggested relations or codes, with any suggested entity that they refer to."""
    suggested = [one for one in links if one.suggested]
    if not suggested:
        return Change()
    with editing_record(session, "accept", suggested[0].ends[0].record_id) as editor:
        ids = LinkEditor(editor).add(suggested)
    return replace(editor.journal.change, link_ids=tuple(ids))


def delete(session: AnnotationSession, links: Sequence[LinkView]) -> Change:
    """Delete relations or codes, and reject suggested ones. None is suggested again."""
    if not links:
        return Change()
    name = "reject" if all(one.suggested for one in links) else "delete"
    with editing_record(session, name, links[0].ends[0].record_id) as editor:
        link_editor = LinkEditor(editor)
        for one in {one.id: one for one in links}.values():
            link_editor.remove(one)
    return editor.journal.change


def link_content(layer: Layer, ends: Sequence[Values], value: str, name: str) -> Values:
    """Return the columns of a new relation or code, given its entities' rows, but for its owner."""
    row: Values = {key: end["id"] for key, end in zip(layer.entity_columns, ends, strict=True)}
    row |= {"start": min(one["start"] for one in ends), "end": max(one["end"] for one in ends)}
    if layer is RELATIONS:
        row |= {"type": value, "head_role": "Arg1", "tail_role": "Arg2", "note": ""}
    else:
        row |= {"type": CODE_TYPE, "code": value, "name": name}
    return row | {"lost_ids": None}


def _layer_of(link: LinkView) -> Layer:
    return RELATIONS if isinstance(link, RelationView) else CODES


def _on_shown_entities(link: ShownLink) -> Values:
    new_ids = dict(zip(link.layer.ends(link.row), (end.id for end in link.ends), strict=True))
    return link.layer.retargeted(link.row, new_ids)
