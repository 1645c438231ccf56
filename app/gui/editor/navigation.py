"""Move between sentences and records."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from app.gui.canvas.selection import Selection
from app.gui.editor.state import EditorState, TextPosition
from app.workflow.annotation.browse import has_record, patient_record_ids, record_ids, summaries
from app.workflow.core.change import Change
from app.workflow.queue.serving import Queue, QueueItem
from cner_model.text import CnerError, Message
from db.bulk import batches

_HISTORY_LENGTH = 500
_RECORDS_PER_QUERY = 20


class Navigator:
    """Chooses the next sentence from the queue or the record, and keeps a history for Back."""

    def __init__(self, editor_state: EditorState) -> None:
        self.editor_state = editor_state
        self.queue = Queue(editor_state.session.project, editor_state.session.annotator)
        self.follows_queue = True
        self.records: list[str] = []
        """The ids of the records that pass the record list's filter."""
        self.served: QueueItem | None = None
        self._history: deque[TextPosition] = deque(maxlen=_HISTORY_LENGTH)

    @property
    def reason(self) -> Message | None:
        """The queue's reason for choosing the current sentence, if it chose it."""
        served = self.served
        return served.reason if served and served.sentence == self.editor_state.sentence else None

    def begin(self, position: TextPosition | None) -> None:
        """Go to the position if its record still exists, or else to the first work available."""
        session = self.editor_state.session
        if position and has_record(session, position.record_id):
            self.editor_state.go_to(position)
        elif self.follows_queue and (item := self.queue.take()):
            self.serve(item)
        elif first := record_ids(session, limit=1):
            self.open_record(first[0])

    def visit(self, position: TextPosition) -> None:
        """Go to a position, and remember the previous one for `back`."""
        left = self.editor_state.position
        self.editor_state.go_to(position)
        if left and left != self.editor_state.position:
            self._history.append(left)

    def serve(self, item: QueueItem) -> None:
        self.served = item
        self.visit(TextPosition(item.sentence.record_id, item.sentence.span.start))

    def read_ahead(self, upcoming: Sequence[QueueItem]) -> None:
        """Preload the queue's next sentence and those round it."""
        following = (one.sentence for one in upcoming if one.sentence != self.editor_state.sentence)
        if self.follows_queue and (sentence := next(following, None)):
            # If it cannot be read now, the reason is shown when its turn comes.
            with suppress(CnerError):
                self.editor_state.preload(TextPosition(sentence.record_id, sentence.span.start))

    def open_record(self, record_id: str) -> None:
        """Open a record at its first unconfirmed sentence."""
        outline = self.editor_state.session.outline(record_id)
        waiting = (one.span.start for one in outline.sentences if one.id not in outline.finished)
        self.visit(TextPosition(record_id, next(waiting, 0)))

    def back(self) -> None:
        while self._history:
            if has_record(self.editor_state.session, (position := self._history.pop()).record_id):
                self.editor_state.go_to(position)
                return

    def step_sentence(self, step: int) -> None:
        page, index = self.editor_state.page, self.editor_state.index + step
        if page and 0 <= index < len(page.spans):
            self.editor_state.go_to(TextPosition(page.record_id, page.spans[index].start))

    def step_record(self, step: int) -> None:
        if beyond := self._records_beyond(step):
            self.open_record(beyond[0])

    def step_patient_record(self, step: int) -> None:
        """Open the patient's next or previous record, and say which of theirs it is."""
        state, page = self.editor_state, self.editor_state.page
        if not (page and page.patient):
            state.show_hint(Message("This record has no patient id."))
            return
        theirs = patient_record_ids(state.session, page.patient)
        if page.record_id in theirs:
            index = min(max(theirs.index(page.record_id) + step, 0), len(theirs) - 1)
            if theirs[index] != page.record_id:
                self.open_record(theirs[index])
            state.show_hint(
                Message(
                    "Record {number} of this patient's {count}", number=index + 1, count=len(theirs)
                )
            )

    def advance(self, change: Change) -> None:
        """Apply the change from confirming or skipping, and go on, with a single repaint."""
        editor_state, left = self.editor_state, self.editor_state.position
        update = editor_state.apply_without_redraw(change)
        try:
            with editor_state.advancing():
                (self._next_in_queue if self.follows_queue else self._next_in_records)()
        finally:
            if editor_state.position == left:
                editor_state.select(Selection.at(editor_state.selection.caret), update=update)

    def show(self, change: Change) -> None:
        """Apply a change and go to the text that it touched, which may be in another record."""
        editor_state, here = self.editor_state, self.editor_state.sentence
        update = editor_state.apply_without_redraw(change)
        editor_state.select(
            editor_state.selection.cleared(editor_state.selection.caret), update=update
        )
        if here and any(map(here.span.overlaps, change.ranges.get(here.record_id, ()))):
            return
        if len(change.ranges) == 1:
            ((record_id, spans),) = change.ranges.items()
            self.visit(TextPosition(record_id, spans[0].start if spans else 0))

    def _next_in_queue(self) -> None:
        here = self.editor_state.sentence
        if item := self.queue.take([here.id] if here else ()):
            self.serve(item)
        else:
            self.editor_state.show_hint(Message("The queue has no more sentences for you."))

    def _next_in_records(self) -> None:
        editor_state, page = self.editor_state, self.editor_state.page
        if page is None:
            return
        for index in range(editor_state.index + 1, len(page.spans)):
            if index not in page.confirmed:
                self.visit(TextPosition(page.record_id, page.spans[index].start))
                return
        for ids in batches(self._records_beyond(1), _RECORDS_PER_QUERY):
            found = summaries(editor_state.session, ids)
            for summary in (found[one] for one in ids if one in found):
                if summary.confirmed < summary.sentences:
                    self.open_record(summary.id)
                    return
        editor_state.show_hint(Message("No unconfirmed sentence follows in the listed records."))

    def _records_beyond(self, step: int) -> list[str]:
        """Return the listed records after or before the open one, the nearest first."""
        ordered, page = self.records[::step], self.editor_state.page
        if page is None or page.record_id not in ordered:
            return ordered
        return ordered[ordered.index(page.record_id) + 1 :]
