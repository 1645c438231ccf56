"""The page on which the reader answers for one sampled patient after another."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.formats.core.problems import listed
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from app.gui.import_export.file_choice import PathChooser
from app.gui.study.checks.note_files import remember_files, remembered_files
from app.gui.study.checks.notes_view import NotesView
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.key_button import KeyButton
from app.workflow.annotation.session import AnnotationSession
from app.workflow.study.checks.notes import sampled_notes
from app.workflow.study.checks.stored import VALUES, Check, store_answer
from cner_model.text import Message, Record

_ANSWERS = dict(
    zip(
        VALUES,
        (
            Message("Present"),
            Message("Only suspected"),
            Message("Denied"),
            Message("Not mentioned"),
        ),
        strict=True,
    )
)


class AnswerPage(QWidget):
    """No patient can be skipped, since leaving out the hard ones would flatter the result."""

    finished = Signal()

    def __init__(self, session: AnnotationSession, check: Check) -> None:
        super().__init__()
        self._session, self.check = session, check
        self._notes: dict[int, list[Record]] = {}
        self.place: int | None = None
        """That of the patient who is shown, in the sample."""
        self.progress, self.patient = plain_label("", "muted"), plain_label("", "heading")
        self.comparison = plain_label("", "warning")
        self.missing = plain_label("", "notice", wrap=True)
        self.missing.setMargin(6)
        self.files = PathChooser(tr("Choose the notes"))
        self.files.chosen.connect(self.read_files)
        self.view = NotesView()
        self.answers = {
            value: self._key_button(translated(title), str(key), partial(self._answer, value))
            for key, (value, title) in enumerate(_ANSWERS.items(), start=1)
        }
        self.keyword = self._key_button(tr("Next keyword"), "Tab", self.view.show_next_keyword)
        self.back = self._key_button(tr("Previous patient"), "←", partial(self._step, -1))
        self.forward = self._key_button(tr("Next patient"), "→", partial(self._step, 1))
        self.result_button = button(tr("Show the result"), self.finished.emit, "primary")
        self._lay_out()

    def start(self) -> None:
        """Show the first patient without an answer, reading the notes if need be."""
        if not self._notes:
            self._read(remembered_files(self._session, self.check))
        self.view.setFocus()

    def read_files(self, paths: Sequence[Path]) -> None:
        remember_files(self._session, self.check, paths)
        self.files.show_paths(paths)
        self._read(paths)
        self.view.setFocus()

    def show_patient(self, place: int | None) -> None:
        self.place = place if place in self._notes else None
        if self.place is None:
            self.view.show_notes(())
            self.patient.clear()
        else:
            notes = self._notes[self.place]
            self.view.show_notes(
                zip(notes, self.check.cells[self.place].records.values(), strict=True)
            )
            self.patient.setText(
                tr(
                    "No. {number}: {patient} · Records: {records:,} · Keywords: {keywords:,}",
                    number=self.place + 1,
                    patient=notes[0].patient or notes[0].name,
                    records=len(notes),
                    keywords=len(self.view.keywords),
                )
            )
        self._show_state()

    @property
    def _waiting(self) -> list[int]:
        return [place for place in self._notes if not self.check.cells[place].answer]

    def _key_button(self, text: str, key: str, act: Callable[[], None]) -> KeyButton:
        made = KeyButton(text, key)
        made.on_click(act)
        name = key.replace("←", "Left").replace("→", "Right")
        QShortcut(QKeySequence(name), self, made.click, autoRepeat=False)
        return made

    def _lay_out(self) -> None:
        check = self.check
        question = tr("By these notes, does the patient have “{column}”?", column=check.heading)
        rule = tr(
            "Read all the notes. Present wins if they disagree. A relative's illness, or a "
            "hypothetical one, counts as not mentioned."
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(plain_label(question, "subtitle", wrap=True))
        if check.members:
            members = tr("The group covers: {members}", members=listed(check.members, 30))
            layout.addWidget(plain_label(members, "muted", wrap=True))
        for widget in (plain_label(rule, "muted", wrap=True), self.missing, self.files):
            layout.addWidget(widget)
        layout.addLayout(row_of([self.patient, self.comparison], [self.progress]))
        layout.addWidget(self.view, 1)
        moves = [self.keyword, self.back, self.forward, self.result_button]
        layout.addLayout(row_of(list(self.answers.values()), moves))

    def _read(self, paths: Sequence[Path]) -> None:
        read = partial(sampled_notes, self._session.project, self.check, paths)
        with showing_errors(self):
            found = run_task(self, tr("Reading the records"), read, session=self._session)
            self._notes = found or {}
        missing, from_files = len(self.check.cells) - len(self._notes), bool(self.check.reading)
        self.missing.setText(
            tr(
                "Patients whose notes are missing or have changed, and who are passed over: "
                "{n:,}. If the files have moved, choose them again.",
                n=missing,
            )
            if from_files
            else tr("Patients whose records are gone, and who are passed over: {n:,}.", n=missing)
        )
        self.missing.setVisible(missing > 0)
        self.files.setVisible(missing > 0 and from_files)
        self.show_patient(next(iter(self._waiting), max(self._notes, default=None)))

    def _neighbour(self, step: int) -> int | None:
        if self.place is None or (step > 0 and not self.check.cells[self.place].answer):
            return None
        places = list(self._notes)
        index = places.index(self.place) + step
        return places[index] if 0 <= index < len(places) else None

    def _step(self, step: int) -> None:
        if (place := self._neighbour(step)) is not None:
            self.show_patient(place)

    def _answer(self, value: str) -> None:
        assert self.place is not None
        with showing_errors(self):
            self.check = store_answer(self._session.project, self.check.id, self.place, value)
            self._show_state()
            if not self.check.is_revealed or self._waiting:
                self._step(1)

    def _show_state(self) -> None:
        check = self.check
        cell = None if self.place is None else check.cells[self.place]
        for value, key in self.answers.items():
            key.setEnabled(cell is not None)
            key.set_chosen(cell is not None and cell.answer == value)
        self.keyword.setEnabled(bool(self.view.keywords))
        self.back.setEnabled(self._neighbour(-1) is not None)
        self.forward.setEnabled(self._neighbour(1) is not None)
        self.result_button.setVisible(check.is_revealed or bool(self._notes and not self._waiting))
        self.result_button.setEnabled(not self._waiting)
        self.comparison.setText(
            tr("The table says: {value}", value=_ANSWERS[cell.value])
            if cell and cell.answer and check.is_revealed
            else ""
        )
        done = len(check.answered)
        self.progress.setText(
            tr("Answered and saved: {n:,} of {all:,}", n=done, all=done + len(self._waiting))
        )
