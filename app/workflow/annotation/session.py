"""One annotator at work in one project."""

from contextlib import AbstractContextManager
from functools import lru_cache

from sqlalchemy import Connection, func, select

from app.workflow.annotation.view_builder import SentenceViewBuilder
from app.workflow.core.annotator_versions import is_in_force
from app.workflow.core.change import Change
from app.workflow.core.gold import bare_record
from app.workflow.core.journal import Journal, operation
from app.workflow.core.people import Annotator, default_annotator
from app.workflow.core.project import Project
from app.workflow.core.rows import Sentence, sentence_from
from app.workflow.core.visibility import Visibility, record_is_gone
from app.workflow.suggestions.annotations import RecordOutline, SentenceView
from app.workflow.suggestions.merging import SuggestionSources
from app.workflow.suggestions.terms import TermMemory
from cner.store.labels import load_cues, load_labels
from cner_model.attributes.cues import CueReader
from cner_model.text import Fragment, Label, Record
from db.tables.corpus import records, sentences
from db.tables.history import events
from db.tables.labelling import confirmed_sentences


class AnnotationSession:
    """Reads views; the functions of `entities` and `sentences` change them.

    One thread at a time may use it. Give a background task a session of its own.
    """

    def __init__(self, project: Project, annotator: Annotator | None = None) -> None:
        self.project = project
        self.hide_suggestions = False
        with project.read() as connection:
            self.annotator = annotator or default_annotator(connection)
            self._read_vocabulary(connection)
            self._last_event = _last_event(connection)
        self._terms = TermMemory(self.annotator.id, project.language)
        self._focus: Sentence | None = None
        self._frozen_offers: SuggestionSources | None = None
        self._assisted: set[Sentence] = set()
        self._record = lru_cache(maxsize=8)(self._read_record)

    def outline(self, record_id: str) -> RecordOutline:
        record = self._record(record_id)
        with self.project.read() as connection:
            rows = connection.execute(
                select(sentences)
                .where(sentences.c.record_id == record_id)
                .order_by(sentences.c.start)
            ).all()
            done = select(sentences.c.id).join(confirmed_sentences)
            done = done.where(is_in_force(confirmed_sentences))
            if not Visibility.of(connection, self.annotator, record_id).sees_colleagues:
                done = done.where(confirmed_sentences.c.annotator_id == self.annotator.id)
            confirmed = frozenset(
                connection.scalars(done.where(sentences.c.record_id == record_id))
            )
        return RecordOutline(record_id, record, tuple(map(sentence_from, rows)), confirmed)

    def text(self, record_id: str) -> str:
        return self._record(record_id).text

    def views(self, record_id: str, span: Fragment) -> list[SentenceView]:
        """One for each sentence that the span touches, in order."""
        text = self.text(record_id)
        with self.project.read() as connection:
            return self.views_within(connection, record_id, text, span)

    def view(self, sentence: Sentence) -> SentenceView:
        return self.views(sentence.record_id, sentence.span)[0]

    def views_within(
        self, connection: Connection, record_id: str, text: str, span: Fragment
    ) -> list[SentenceView]:
        """`views` inside a transaction that has not written yet."""
        self._terms.catch_up(connection, hold_still=self._frozen_offers is not None)
        visibility = Visibility.of(connection, self.annotator, record_id)
        reading = SentenceViewBuilder(connection, visibility, record_id, text, span)
        views = []
        for versions in reading.sentences:
            offers = None
            if not (visibility.blindness(versions.sentence) or self.hide_suggestions):
                in_focus = versions.sentence == self._focus
                offers = (self._frozen_offers if in_focus else None) or reading.offers(versions)
                if in_focus:
                    self._frozen_offers = offers
                    self._assisted.add(versions.sentence)
            views.append(reading.view(versions, offers, self._terms, self.cues))
        return views

    def focus(self, sentence: Sentence | None) -> None:
        """Until the focus moves on, a new model or a colleague's work leaves this one as it is."""
        if sentence != self._focus:
            self._focus, self._frozen_offers = sentence, None

    def was_assisted(self, sentence: Sentence) -> bool:
        """Whether the sentence has been in focus with suggestions on."""
        return sentence in self._assisted

    def operation(self, name: str) -> AbstractContextManager[Journal]:
        return operation(self.project, self.annotator.id, name)

    def notice(self, change: Change) -> None:
        """Take in a change that may have altered labels, cues or records."""
        if change.everything or change.tables & {"labels", "settings"}:
            self._frozen_offers = None
            self._record.cache_clear()
            with self.project.read() as connection:
                self._read_vocabulary(connection)

    def others_have_worked(self) -> bool:
        """Whether another annotator has changed the project since the last call."""
        with self.project.read() as connection:
            since, self._last_event = self._last_event, _last_event(connection)
            theirs = select(events.c.number).where(
                events.c.number > since, events.c.annotator_id != self.annotator.id
            )
            worked = connection.scalar(theirs.limit(1)) is not None
            if worked:
                self._read_vocabulary(connection)
        return worked

    def _read_vocabulary(self, connection: Connection) -> None:
        language = self.project.language
        self.labels: list[Label] = load_labels(connection)
        self.cues = CueReader(load_cues(connection, language), self.labels, language)

    def _read_record(self, record_id: str) -> Record:
        with self.project.read() as connection:
            row = connection.execute(select(records).where(records.c.id == record_id)).first()
        if row is None:
            raise record_is_gone()
        return bare_record(row)


def _last_event(connection: Connection) -> int:
    return connection.scalar(select(func.max(events.c.number))) or 0
