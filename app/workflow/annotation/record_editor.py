"""Write the entity and decision rows that an annotator's operations consist of."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import Table, bindparam, select

from app.workflow.annotation.entity_links import move_links
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.annotator_versions import AnnotatorVersion, SentenceVersions, versions_in
from app.workflow.core.confirmations import add_confirmations
from app.workflow.core.journal import Journal
from app.workflow.core.labels import label_is_gone
from app.workflow.core.layers import ENTITIES
from app.workflow.core.people import ADJUDICATION, Annotator, Role
from app.workflow.core.rows import (
    ConfirmationMode,
    Decision,
    Provenance,
    Sentence,
    Values,
    attribute_values,
    entity_values,
    mention_values,
    starting_within,
    unpack_fragments,
)
from app.workflow.core.visibility import Visibility
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import CnerError, Entity, Fragment, Fragments
from db.ids import new_id
from db.tables.labelling import decisions, entities

_MENTION_KEY = ("record_id", "start", "label_id", "fragments", "annotator_id")
_ABOUT_MENTION = {
    table: select(table)
    .where(*(table.c[name] == bindparam(name) for name in _MENTION_KEY))
    .order_by(table.c.id)
    for table in (entities, decisions)
}
_ABOUT_MENTION[decisions] = _ABOUT_MENTION[decisions].where(decisions.c.layer == ENTITIES.name)


class RecordEditor:
    """Edits the entities of one record within one operation."""

    def __init__(
        self, session: AnnotationSession, journal: Journal, record_id: str, text: str
    ) -> None:
        self.journal = journal
        self.record_id = record_id
        self.text = text
        self.visibility = Visibility.of(journal.connection, session.annotator, record_id)
        self._labels = {label.id: label for label in session.labels}
        self._owners: dict[Fragment, Annotator] = {}

    def add(
        self,
        entity: Entity,
        source: str = Provenance.PERSON,
        model_id: str | None = None,
        *,
        part_of: Values | None = None,
    ) -> Values:
        """Add an entity and return its row. If the same entity exists, return that row instead.

        `part_of` is the row that the entity was split from, whose values keep their sources.
        """
        if entity.label not in self._labels:
            raise label_is_gone(entity.label)
        owner = self._owner_of(entity)
        values = entity_values(self.record_id, self.text, owner.id, entity, source)
        values |= {
            "model_id": model_id,
            **attribute_values(
                self._allowed_attributes(entity.label, entity.attributes), source, part_of
            ),
        }
        return self._find_row(entity) or self.journal.insert(entities, values)

    def own_row(self, annotation: Annotation) -> Values:
        """Return the annotator's own row for an annotation, accepting it if it is a suggestion."""
        if annotation.suggested:
            self.decide(annotation, Decision.ACCEPTED)
            return self.add(annotation.entity, annotation.source, annotation.model_id)
        row = self._find_row(annotation.entity)
        if row is None:
            raise changed_elsewhere()
        return row

    def alter(self, row: Values, label: str, fragments: Fragments) -> Values:
        """Change the label or the fragments, keeping the note and the attributes that still fit."""
        before, after = _entity_of(row), Entity(label, fragments)
        if before == after:
            return row
        if duplicate := self._find_row(after):
            self.remove(row, Decision.CHANGED, successor=duplicate)
            return duplicate
        self._reject(before, Decision.CHANGED)
        return self.journal.update(
            entities,
            row,
            **mention_values(self.text, after),
            annotator_id=self._owner_of(after).id,
            **attribute_values(
                self._allowed_attributes(label, row["attributes"]), Provenance.PERSON, row
            ),
            by_hand=True,
            at=time.time(),
        )

    def remove(
        self, row: Values, decision: Decision = Decision.REJECTED, successor: Values | None = None
    ) -> None:
        """Delete an entity, and record the decision so that it is not suggested again.

        The annotator's relations and codes on it pass to its successor, or go with it.
        """
        self._reject(_entity_of(row), decision)
        viewer = self.visibility.viewer
        authors = {row["annotator_id"], viewer.id}
        if viewer.role == Role.LEAD and self.visibility.sees_colleagues:
            authors.add(ADJUDICATION.id)
        move_links(self.journal, row, successor, authors)
        self.journal.delete(entities, entities.c.id == row["id"])

    def set_attributes(
        self, row: Values, values: Mapping[str, str], sources: Mapping[str, str] | None = None
    ) -> Values:
        """Set attribute values. Their source is the annotator unless `sources` names another."""
        attributes = self._allowed_attributes(row["label_id"], {**row["attributes"], **values})
        columns = attribute_values(attributes, Provenance.PERSON, row)
        columns["attribute_sources"] |= sources or {}
        return self.journal.update(entities, row, **columns)

    def decide(self, annotation: Annotation, decision: Decision) -> None:
        """Record the annotator's decision on a mention.

        A later decision replaces an earlier one, but keeps the source that first suggested it.
        """
        mention = mention_values(self.text, annotation.entity)
        me = self.visibility.viewer.id
        if earlier := self._row_about(decisions, mention, me):
            self.journal.update(decisions, earlier, verdict=decision.value)
            return
        self.journal.insert(
            decisions,
            {
                "id": new_id(),
                "record_id": self.record_id,
                "annotator_id": me,
                "layer": ENTITIES.name,
                **mention,
                "choice": "",
                "verdict": decision.value,
                "source": str(annotation.source),
                "model_id": annotation.model_id,
                "confidence": annotation.entity.confidence,
                "at": time.time(),
            },
        )

    def edit_as_own(self, own: Iterable[Sentence]) -> None:
        """Edit these sentences as the annotator's own, even if a colleague has confirmed them."""
        self._owners |= {sentence.span: self.visibility.viewer for sentence in own}

    def copy(self, version: AnnotatorVersion, span: Fragment, owner: Annotator) -> None:
        """Make the owner's entities in a sentence the same as a colleague's."""
        mine = (
            entities.c.annotator_id == owner.id,
            starting_within(entities, self.record_id, span),
        )
        self.journal.delete(entities, *mine)
        for row in version.rows:
            copied = {"id": new_id(), "annotator_id": owner.id, "import_id": None}
            original = {str(name): value for name, value in row._mapping.items()}
            self.journal.insert(entities, original | copied | {"copy_of": row.copy_of or row.id})

    def _reject(self, entity: Entity, decision: Decision) -> None:
        # Without this, a deleted entity would come straight back as a suggestion.
        self.decide(
            Annotation(self.record_id, entity, Provenance.PERSON, suggested=False), decision
        )

    def _allowed_attributes(self, label: str, attributes: Mapping[str, str]) -> dict[str, str]:
        names = {attribute.name for attribute in self._labels[label].attributes}
        return {name: value for name, value in attributes.items() if name in names}

    def _find_row(self, entity: Entity) -> Values | None:
        mention = mention_values(self.text, entity)
        return self._row_about(entities, mention, self._owner_of(entity).id)

    def _row_about(self, table: Table, mention: Values, annotator_id: str) -> Values | None:
        wanted = mention | {"record_id": self.record_id, "annotator_id": annotator_id}
        found = self.journal.selected(_ABOUT_MENTION[table], wanted)
        return found[0] if found else None

    def _owner_of(self, entity: Entity) -> Annotator:
        return self.owner_at(mention_values(self.text, entity)["start"])

    def owner_at(self, start: int) -> Annotator:
        """Return the annotator whose rows an edit of an entity that starts here changes.

        A colleague's version is never altered. It is copied first.
        """
        first_character = Fragment(start, start + 1)
        for span, owner in self._owners.items():
            if span.contains(first_character):
                return owner
        found = versions_in(self.journal.connection, self.record_id, first_character)
        if not found:
            return self.visibility.viewer
        owner = self._owners[found[0].sentence.span] = self._prepare_owner(found[0])
        return owner

    def _prepare_owner(self, versions: SentenceVersions) -> Annotator:
        """Return who owns edits of the sentence, after copying a colleague's version to them."""
        viewer, span = self.visibility.viewer, versions.sentence.span
        shown = self.visibility.shown(versions, self.text)
        if shown.annotator == viewer:
            return viewer
        # A lead's correction adjudicates the sentence. Anyone else's is one more version.
        owner = ADJUDICATION if viewer.role == Role.LEAD else viewer
        if shown.annotator != owner:
            self.copy(shown, span, owner)
            # One correction does not confirm a layer that the colleague had left open.
            [whole] = versions_in(self.journal.connection, self.record_id, span, all_layers=True)
            layers = whole.layers_confirmed([shown], self.text)
            mode = ConfirmationMode.REVIEWED
            add_confirmations(self.journal, versions.sentence, owner.id, mode, layers)
            self.journal.refresh_derived()
        return owner


@contextmanager
def editing_record(session: AnnotationSession, name: str, record_id: str) -> Iterator[RecordEditor]:
    """Open an operation on one record. Afterwards, `editor.journal.change` is what it changed."""
    text = session.text(record_id)
    with session.operation(name) as journal:
        yield RecordEditor(session, journal, record_id, text)


def changed_elsewhere() -> CnerError:
    return CnerError("That entity has just been changed elsewhere. Look at it again.")


def _entity_of(row: Values) -> Entity:
    return Entity(row["label_id"], unpack_fragments(row["fragments"]))
