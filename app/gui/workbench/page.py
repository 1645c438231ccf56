"""The open record. Its sentences are read from the project a screenful at a time."""

from math import exp

from app.gui.canvas.caret import sentence_at
from app.gui.canvas.content import MarkedSentence
from app.gui.workbench.captions import Captions
from app.workflow.annotate.browse import earliest_reaching
from app.workflow.annotate.session import AnnotationSession
from app.workflow.annotate.view import Item, RecordOutline, SentenceView
from app.workflow.rows import MarkKind
from cner_model.text import CnerError, Fragment

_READ_BEFORE, _READ_AFTER = 3, 7
_VIEWS_KEPT = 400


class RecordPage:
    def __init__(self, session: AnnotationSession, record_id: str) -> None:
        outline = session.outline(record_id)
        self._session = session
        self._captions = Captions(session.labels)
        self.record_id = record_id
        self.name = outline.record.name
        self.text = outline.record.text
        self.sections = outline.record.sections
        self.sentences = outline.sentences
        self.spans = [sentence.span for sentence in outline.sentences]
        self.recount(outline)
        self.shown: set[int] = set()
        """The sentences that have been laid out for the screen."""
        self.trouble: CnerError | None = None
        """Why the project could not be read. Painting must go on without it."""
        self._views: dict[int, SentenceView] = {}
        self._crossing: dict[int, list[Item]] = {}
        self._marked: dict[int, MarkedSentence] = {}

    def recount(self, outline: RecordOutline) -> None:
        self.confirmed = {
            index for index, one in enumerate(self.sentences) if one.id in outline.confirmed
        }

    def forget(self) -> None:
        """Any edit can change the suggestions anywhere."""
        self._views.clear()
        self._crossing.clear()
        self._marked.clear()
        self.trouble = None

    def view(self, index: int) -> SentenceView | None:
        if index not in self._views and self.trouble is None:
            try:
                self._read_around(index)
            except CnerError as error:
                self.trouble = error
        return self._views.get(index)

    def items(self, index: int) -> list[Item]:
        """The sentence's own, after those that reach in from earlier ones."""
        view, start = self.view(index), self.spans[index].start
        crossing = (item for items in self._crossing.values() for item in items)
        reaching_in = [item for item in crossing if item.entity.start < start < item.entity.end]
        return [*reaching_in, *view.items] if view else []

    def sentence(self, index: int) -> MarkedSentence:
        view = self.view(index)
        if view is None:
            return MarkedSentence(self.spans[index], confirmed=index in self.confirmed)
        if index not in self._marked:
            self.shown.add(index)
            self._marked[index] = MarkedSentence(
                view.sentence.span,
                tuple(self._captions.mark(item, self.text) for item in self.items(index)),
                view.confirmed,
                view.mark(MarkKind.QUESTION) is not None,
                # Entropy in nats: an even split between two tags shades by half.
                [1 - exp(-nats) for nats in view.entropy],
            )
        return self._marked[index]

    def _read_around(self, index: int) -> None:
        if len(self._views) > _VIEWS_KEPT:
            self.forget()
        near = range(max(0, index - _READ_BEFORE), min(len(self.spans), index + _READ_AFTER))
        missing = [number for number in near if number not in self._views]
        start, end = self.spans[missing[0]].start, self.spans[missing[-1]].end
        if missing[0]:
            start = earliest_reaching(self._session, self.record_id, start)
        for view in self._session.views(self.record_id, Fragment(start, end)):
            span = view.sentence.span
            number = sentence_at(self.spans, span.start)
            if span != self.spans[number]:
                raise CnerError("This record's sentences have just been changed elsewhere.")
            if self._views.setdefault(number, view) is view:
                self._crossing[number] = [one for one in view.items if one.entity.end > span.end]
                (self.confirmed.add if view.confirmed else self.confirmed.discard)(number)
