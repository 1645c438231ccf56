"""The controls that choose how an export or a pack is de-identified."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QVBoxLayout, QWidget

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from app.gui.theme import plain_label, styled
from app.gui.widgets.controls import button, row_of
from app.workflow.identifiers.deidentifier import Deidentification
from app.workflow.identifiers.stored import IS_CHECKED, record_ids
from cner_model.identifiers import Style
from cner_model.text import Message, Progress


class DeidentifyOptions(QWidget):
    """Asks whether and how to de-identify, and says how many of the records are checked."""

    changed = Signal()

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self._context = context
        self._ids: Sequence[str] = ()
        self._checked = set(record_ids(context.session.project, IS_CHECKED))
        self.wanted = QCheckBox(tr("De-identify, with"))
        self.replacement = QComboBox()
        self.replacement.addItem(tr("invented values and shifted dates"), Style.INVENTED.value)
        self.replacement.addItem(tr("placeholders, such as [NAME]"), Style.PLACEHOLDER.value)
        self.replacement.addItem(tr("masks, such as ***"), Style.MASK.value)
        self.review = button(tr("Review identifiers…"), self._review)
        self.unchecked = QCheckBox(tr("Include them"))
        self.status = plain_label()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row_of([self.wanted, self.replacement], [self.review]))
        layout.addLayout(row_of([self.status, self.unchecked], []))
        for box in (self.wanted, self.unchecked):
            box.toggled.connect(self._update)
        self._update()

    @property
    def choice(self) -> Deidentification | None:
        how = Deidentification(Style(self.replacement.currentData()), self.unchecked.isChecked())
        return how if self.wanted.isChecked() else None

    @property
    def left_out(self) -> int:
        """The number of chosen records that would not be written."""
        return self._count_unchecked() if self.choice and not self.choice.unchecked else 0

    def set_records(self, ids: Sequence[str]) -> None:
        self._ids = ids
        self._show_counts()

    def _count_unchecked(self) -> int:
        return sum(key not in self._checked for key in self._ids)

    def _update(self) -> None:
        self._show_counts()
        self.changed.emit()

    def _show_counts(self) -> None:
        is_on, unchecked = self.wanted.isChecked(), self._count_unchecked()
        self.replacement.setEnabled(is_on)
        self.status.setVisible(is_on)
        self.unchecked.setVisible(is_on and unchecked > 0)
        self.status.setText(
            tr("Records that no person has checked: {n:,}.", n=unchecked)
            if unchecked
            else tr("A person has checked every chosen record.")
        )
        styled(self.status, "warning" if unchecked else "success")

    def _review(self) -> None:
        from app.gui.identifiers.review_window import open_review

        with showing_errors(self):
            if window := open_review(self._context, self.window()):
                window.finished.connect(self._read_checks)

    def _read_checks(self) -> None:
        self._checked = set(record_ids(self._context.session.project, IS_CHECKED))
        self._update()


def may_write(
    parent: QWidget, context: WindowContext, find_warning: Callable[[Progress], Message | None]
) -> bool:
    """Look for identifiers in what is to be written and, if there are any, ask whether to go on."""
    title, session = tr("Looking for identifiers"), context.session
    found = run_task(parent, title, lambda progress: [find_warning(progress)], session=session)
    if found is None or found[0] is None:
        return found is not None
    advice = tr("To replace them, cancel, and write it with “De-identify” ticked.")
    return ask(parent, f"{translated(found[0])}\n\n{advice}", tr("Write them as they are"))
