"""The lead's way through the disputes. No widget is needed to drive it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from app.gui.canvas.selection import Selection
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.journal import Change
from app.workflow.core.undo import undo
from app.workflow.team.disputes import Dispute, adjudicate, reread
from app.workflow.team.ruling import Ruling
from cner_model.text import CnerError, Message


@dataclass(frozen=True, slots=True)
class Stand:
    """Where the lead is."""

    index: int
    ruling: Ruling
    difference: int


class Hearing:
    def __init__(self, session: AnnotationSession, disputes: Sequence[Dispute]) -> None:
        self.session = session
        self.disputes = list(disputes)
        self.stand: Stand | None = None
        """None when there is nothing left to show."""
        self.selection = Selection()
        self.hint: Message | None = None
        self.on_change: Callable[[Change], None] = lambda _: None
        self.shows_settled = False
        self._earlier: list[tuple[Stand, bool]] = []
        """Each with whether the step that left it was stored."""
        self._open_after(-1, 1)

    @property
    def dispute(self) -> Dispute | None:
        return self.disputes[self.stand.index] if self.stand else None

    @property
    def open_count(self) -> int:
        return sum(dispute.is_open for dispute in self.disputes)

    def show_settled(self, shown: bool) -> None:
        self.shows_settled = shown
        self._open_after(self.stand.index - 1 if self.stand else -1, 1)

    def move(self, step: int) -> None:
        if self.stand:
            self._open_after(self.stand.index, step)

    def next_difference(self, step: int) -> None:
        if self.stand and (count := len(self.stand.ruling.differences)):
            self.point_at((self.stand.difference + step) % count)

    def point_at(self, difference: int) -> None:
        if self.stand:
            self.stand = replace(self.stand, difference=difference)

    def choose(self, opinions: Collection[int]) -> None:
        if (stand := self.stand) and stand.ruling.differences:
            self._advance(stand, stand.ruling.choosing(stand.difference, opinions))

    def choose_throughout(self, opinion: int) -> None:
        if stand := self.stand:
            self._advance(stand, stand.ruling.choosing_throughout(opinion))

    def amend(self, ruling: Ruling) -> None:
        if stand := self.stand:
            self._earlier.append((stand, False))
            waiting = ruling.undecided
            later = [index for index in waiting if index >= stand.difference]
            self.stand = Stand(stand.index, ruling, [*later, *waiting, stand.difference][0])

    def save(self) -> None:
        if self.stand is None:
            return
        if waiting := self.stand.ruling.undecided:
            self.point_at(waiting[0])
            self.hint = Message("Decide the marked differences first. Left: {n}.", n=len(waiting))
        else:
            self._store(self.stand, self.stand.ruling)

    def undo(self) -> None:
        if not self._earlier:
            return
        stand, was_stored = self._earlier.pop()
        if was_stored:
            self.on_change(undo(self.session.project, self.session.annotator.id))
            if not self._reread(stand.index):
                self._open_after(stand.index, 1)
                return
        self.stand, self.selection = stand, Selection.at(self._start_of(stand.index))

    def _advance(self, stand: Stand, ruling: Ruling) -> None:
        """The last choice stores the sentence, unless the lead may have more to edit."""
        if stand.ruling.undecided and not (ruling.undecided or ruling.edited):
            self._store(stand, ruling)
        else:
            self.amend(ruling)

    def _store(self, stand: Stand, ruling: Ruling) -> None:
        project, dispute = self.session.project, self.disputes[stand.index]
        try:
            change = adjudicate(project, self.session.annotator, dispute, ruling.entities)
        except CnerError:
            # Keep the lead's choices unless the sentence itself has changed.
            if reread(project, dispute) != dispute:
                self._open_after(stand.index - 1, 1)
            raise
        self._earlier.append((stand, True))
        self._reread(stand.index)
        self._open_after(stand.index, 1)
        self.hint = Message("Adjudicated. Ctrl+Z takes it back.")
        self.on_change(change)

    def _open_after(self, index: int, step: int) -> None:
        count = len(self.disputes)
        for other in ((index + step * distance) % count for distance in range(1, count + 1)):
            if self._is_wanted(other) and self._reread(other) and self._is_wanted(other):
                self.stand = Stand(other, Ruling.of(self.disputes[other]), 0)
                self.selection = Selection.at(self._start_of(other))
                return
        self.stand = None

    def _is_wanted(self, index: int) -> bool:
        return self.shows_settled or self.disputes[index].is_open

    def _reread(self, index: int) -> bool:
        """Colleagues may have worked since the list was made. False if the dispute has gone."""
        fresh = reread(self.session.project, self.disputes[index])
        self.disputes[index] = fresh or replace(self.disputes[index], is_open=False)
        return fresh is not None

    def _start_of(self, index: int) -> int:
        return self.disputes[index].sentence.span.start
