"""The adjudication window's state, which needs no widget."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from app.gui.canvas.selection import Selection
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.undo import undo
from app.workflow.team.adjudication import adjudicate
from app.workflow.team.disputes import Dispute, reread
from app.workflow.team.ruling import Ruling
from cner_model.text import CnerError, Message


@dataclass(frozen=True, slots=True)
class Position:
    """The current dispute's index, its ruling so far, and the current difference."""

    index: int
    ruling: Ruling
    difference: int


class AdjudicationState(QObject):
    """Moves through the disputes, and stores and undoes their rulings."""

    changed = Signal(object)
    """Carries the `Change` of a ruling that was stored or undone."""

    def __init__(self, session: AnnotationSession, disputes: Sequence[Dispute]) -> None:
        super().__init__()
        self.session = session
        self.disputes = list(disputes)
        self.position: Position | None = None
        """None when there is nothing left to show."""
        self.selection = Selection()
        self.hint: Message | None = None
        self.shows_adjudicated = False
        self._undo_stack: list[tuple[Position, bool]] = []
        """The positions that undo returns to, each with whether the next step was stored."""
        self._open_after(-1, 1)

    @property
    def dispute(self) -> Dispute | None:
        return self.disputes[self.position.index] if self.position else None

    @property
    def open_count(self) -> int:
        return sum(dispute.is_open for dispute in self.disputes)

    def show_adjudicated(self, shown: bool) -> None:
        self.shows_adjudicated = shown
        self._open_after(self.position.index - 1 if self.position else -1, 1)

    def move(self, step: int) -> None:
        if self.position:
            self._open_after(self.position.index, step)

    def next_difference(self, step: int) -> None:
        if self.position and (count := len(self.position.ruling.differences)):
            self.select_difference((self.position.difference + step) % count)

    def select_difference(self, difference: int) -> None:
        if self.position:
            self.position = replace(self.position, difference=difference)

    def choose(self, opinions: Collection[int]) -> None:
        if (position := self.position) and position.ruling.differences:
            readings = position.ruling.differences[position.difference].readings
            if opinions and all(readings[opinion] is None for opinion in opinions):
                self.hint = Message("That version has not labelled this layer. Choose another.")
                return
            self._advance(position, position.ruling.choosing(position.difference, opinions))

    def choose_throughout(self, opinion: int) -> None:
        if position := self.position:
            self._advance(position, position.ruling.choosing_throughout(opinion))

    def amend(self, ruling: Ruling) -> None:
        """Replace the ruling without storing it, and go to the next undecided difference."""
        if position := self.position:
            self._undo_stack.append((position, False))
            waiting = ruling.undecided
            later = [index for index in waiting if index >= position.difference]
            self.position = Position(
                position.index, ruling, [*later, *waiting, position.difference][0]
            )

    def save(self) -> None:
        if self.position is None:
            return
        if waiting := self.position.ruling.undecided:
            self.select_difference(waiting[0])
            self.hint = Message("Decide the marked differences first. Left: {n}.", n=len(waiting))
        else:
            self._store(self.position, self.position.ruling)

    def undo(self) -> None:
        if not self._undo_stack:
            return
        position, was_stored = self._undo_stack.pop()
        if was_stored:
            self.changed.emit(undo(self.session.project, self.session.annotator.id))
            if not self._reread(position.index):
                self._open_after(position.index, 1)
                return
        self.position, self.selection = position, Selection.at(self._start_of(position.index))

    def _advance(self, position: Position, ruling: Ruling) -> None:
        """Apply a choice. The last one stores the ruling, unless the lead has been editing it."""
        if position.ruling.undecided and not (ruling.undecided or ruling.edited):
            self._store(position, ruling)
        else:
            self.amend(ruling)

    def _store(self, position: Position, ruling: Ruling) -> None:
        project, dispute = self.session.project, self.disputes[position.index]
        try:
            change = adjudicate(
                project, self.session.annotator, dispute, ruling.entities, ruling.layer_choices
            )
        except CnerError:
            # Keep the lead's choices unless the sentence itself has changed.
            if reread(project, dispute) != dispute:
                self._open_after(position.index - 1, 1)
            raise
        self._undo_stack.append((position, True))
        self._reread(position.index)
        self._open_after(position.index, 1)
        self.hint = Message("Adjudicated. Press Ctrl+Z to undo.")
        self.changed.emit(change)

    def _open_after(self, index: int, step: int) -> None:
        count = len(self.disputes)
        for other in ((index + step * distance) % count for distance in range(1, count + 1)):
            if self._is_wanted(other) and self._reread(other) and self._is_wanted(other):
                self.position = Position(other, Ruling.of(self.disputes[other]), 0)
                self.selection = Selection.at(self._start_of(other))
                return
        self.position = None

    def _is_wanted(self, index: int) -> bool:
        return self.shows_adjudicated or self.disputes[index].is_open

    def _reread(self, index: int) -> bool:
        """Read a dispute again for any changes by colleagues. Return False if it is gone."""
        fresh = reread(self.session.project, self.disputes[index])
        self.disputes[index] = fresh or replace(self.disputes[index], is_open=False)
        return fresh is not None

    def _start_of(self, index: int) -> int:
        return self.disputes[index].sentence.span.start
