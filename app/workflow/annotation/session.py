"""The state of one annotator's work in one project."""

from contextlib import AbstractContextManager
from functools import lru_cache

from sqlalchemy import Connection, func, select

from app.workflow.annotation.view_builder import SentenceViewBuilder
from app.workflow.core.annotator_versions import is_in_force
from app.workflow.core.change import Change, Changed
from app.workflow.core.gold import bare_record
from app.workflow.core.journal import Journal, operation
from app.workflow.core.layers_in_use import LayerSettings
from app.workflow.core.people import Annotator, default_annotator
from app.workflow.core.project import Project
from app.workflow.core.reopening import awaiting_links
from app.workflow.core.rows import Sentence, sentence_from
from app.workflow.core.visibility import Visibility, record_is_gone
from app.workflow.models.layer_models import LayerModelLoader
from app.workflow.suggestions.annotations import RecordOutline, SentenceView
from app.workflow.suggestions.context import SentenceBatch
from app.workflow.suggestions.merging import NEIGHBOUR_REACH
from cner.store.labels import load_labels
from cner_model.text import Fragment, Label, Record, RelationType
from db.tables.corpus import records, sentences
from db.tables.history import events
from db.tables.labelling import confirmed_sentences


class AnnotationSession:
    """Reads sentence views for one annotator.

    Edits are made by the functions in `entities`, `relations`, `codes` and `sentences`, which take
    a session. Only one thread may use a session at a time, so give a background task its own.
    """

    def __init__(self, project: Project, annotator: Annotator | None = None) -> None:
        self.project = project
        self.hide_suggestions = False
        self.layer_models = LayerModelLoader(project)
        self.waits_for_models = True
        """Whether `views` loads new models. The window loads them in the background instead."""
        with project.read() as connection:
            self.annotator = annotator or default_annotator(connection)
            self._view_builder = SentenceViewBuilder(self.annotator, project.language)
            self._read_labels(connection)
            self._last_event = _last_event(connection)
        self._record = lru_cache(maxsize=8)(self._read_record)

    @property
    def layer_settings(self) -> LayerSettings:
        return self._view_builder.settings

    @property
    def relation_types(self) -> tuple[RelationType, ...]:
        return self.layer_settings.relation_types

    def outline(self, record_id: str) -> RecordOutline:
        """Return the record and its sentences, and which of them are confirmed."""
        record = self._record(record_id)
        with self.project.read() as connection:
            rows = connection.execute(
                select(sentences)
                .where(sentences.c.record_id == record_id)
                .order_by(sentences.c.start)
            ).all()
            done = select(sentences.c.id).join(confirmed_sentences)
            done = done.where(is_in_force(confirmed_sentences))
            visibility = Visibility.of(connection, self.annotator, record_id)
            if not visibility.sees_colleagues:
                done = done.where(confirmed_sentences.c.annotator_id == self.annotator.id)
            confirmed = frozenset(
                connection.scalars(done.where(sentences.c.record_id == record_id))
            )
            cut = tuple(map(sentence_from, rows))
            done_here = [one for one in cut if one.id in confirmed]
            waiting = awaiting_links(
                connection, visibility, self.layer_settings, done_here, record.text
            )
        return RecordOutline(record_id, record, cut, confirmed, confirmed - waiting)

    def text(self, record_id: str) -> str:
        return self._record(record_id).text

    def views(self, record_id: str, span: Fragment, *, hurry: bool = False) -> list[SentenceView]:
        """Return a view of each sentence that overlaps the span, in order.

        With `hurry`, the suggested relations may not yet reflect the last edits of entities.
        """
        text = self.text(record_id)
        if self.waits_for_models:
            self.layer_models.update()
        with self.project.read() as connection:
            return self.views_within(connection, record_id, text, span, hurry=hurry)

    def view(self, sentence: Sentence) -> SentenceView:
        return self.views(sentence.record_id, sentence.span)[0]

    def views_within(
        self,
        connection: Connection,
        record_id: str,
        text: str,
        span: Fragment,
        *,
        hurry: bool = False,
    ) -> list[SentenceView]:
        """Return the same as `views`, inside a transaction that has not written yet."""
        visibility = Visibility.of(connection, self.annotator, record_id)
        reach = NEIGHBOUR_REACH if self.relation_types else 0
        batch = SentenceBatch(
            connection, visibility, record_id, text, span, is_hurried=hurry, read_ahead=reach
        )
        return self._view_builder.build(batch, self.layer_models.models, self.hide_suggestions)

    def focus(self, sentence: Sentence | None) -> None:
        """Set the sentence in focus, whose suggestions then ignore new models and colleagues."""
        self._view_builder.focus(sentence)

    def was_assisted(self, sentence: Sentence) -> bool:
        """Return whether the sentence has been in focus while suggestions were shown."""
        return sentence in self._view_builder.assisted

    def operation(self, name: str) -> AbstractContextManager[Journal]:
        """Begin one undoable operation by this annotator."""
        return operation(self.project, self.annotator.id, name)

    def notice(self, change: Change) -> None:
        """Drop the cached labels, cues and records if the change may have altered them."""
        if change.affects(Changed.LABELS | Changed.SETTINGS):
            self._view_builder.renew_focus()
            self._record.cache_clear()
            with self.project.read() as connection:
                self._read_labels(connection)

    def others_have_worked(self) -> bool:
        """Return whether another annotator has changed the project since the last call."""
        with self.project.read() as connection:
            since, self._last_event = self._last_event, _last_event(connection)
            theirs = select(events.c.number).where(
                events.c.number > since, events.c.annotator_id != self.annotator.id
            )
            worked = connection.scalar(theirs.limit(1)) is not None
            if worked:
                self._read_labels(connection)
        return worked

    def _read_labels(self, connection: Connection) -> None:
        self.labels: list[Label] = load_labels(connection)
        self._view_builder.configure(connection, self.labels)

    def _read_record(self, record_id: str) -> Record:
        with self.project.read() as connection:
            row = connection.execute(select(records).where(records.c.id == record_id)).first()
        if row is None:
            raise record_is_gone()
        return bare_record(row)


def _last_event(connection: Connection) -> int:
    return connection.scalar(select(func.max(events.c.number))) or 0
