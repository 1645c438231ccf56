"""The dialog that lists the project's terminologies."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QGridLayout, QListWidget, QVBoxLayout

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, showing_errors
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.terminologies.add_dialog import add_terminology_from
from app.gui.terminologies.label_choice import LabelChoice
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.terminologies.stored import (
    StoredTerminology,
    list_terminologies,
    remove_terminology,
    set_terminology_labels,
)


class TerminologyList(QDialog):
    """Lets the lead add and remove terminologies, and choose the labels that each one codes."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Terminologies"))
        fit_to_screen(self, 620, 400)
        self._context = context
        self._stored: list[StoredTerminology] = []
        self.names, self.labels = QListWidget(), LabelChoice(context.session.labels)
        self.remove_button = button(tr("Remove"), self._remove, "danger")
        self.names.currentRowChanged.connect(self._show_labels)
        self.labels.itemChanged.connect(self._save_labels)
        hint = tr(
            "A terminology is a table of codes and names, such as your hospital's ICD-10. "
            "Add it from an Excel or CSV file, and annotators can give its codes to entities."
        )
        grid = QGridLayout()
        grid.addWidget(plain_label(tr("Terminologies"), "heading"), 0, 0)
        grid.addWidget(plain_label(tr("Labels that take its codes"), "heading"), 0, 1)
        grid.addWidget(self.names, 1, 0)
        grid.addWidget(self.labels, 1, 1)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(hint, "muted", wrap=True))
        layout.addLayout(grid)
        left = [button(tr("Add from a file…"), self._choose_file), self.remove_button]
        layout.addLayout(row_of(left, [button(tr("Done"), self.accept, "primary")]))
        self._reload()

    @property
    def _current(self) -> StoredTerminology | None:
        row = self.names.currentRow()
        return self._stored[row] if 0 <= row < len(self._stored) else None

    def add(self, path: Path) -> None:
        with showing_errors(self):
            if name := add_terminology_from(self, self._context, path):
                self._reload(name)

    def _choose_file(self) -> None:
        kinds = tr("Tables (*.xlsx *.xls *.ods *.csv *.tsv *.txt);;All files (*)")
        if chosen := QFileDialog.getOpenFileName(self, tr("Add a terminology"), "", kinds)[0]:
            self.add(Path(chosen))

    def _reload(self, chosen: str = "") -> None:
        with self._context.session.project.read() as connection:
            self._stored = list_terminologies(connection)
        self.names.clear()
        for one in self._stored:
            self.names.addItem(tr("{name} ({count:,} rows)", name=one.name, count=one.size))
        self.names.setCurrentRow(
            next((row for row, one in enumerate(self._stored) if one.name == chosen), 0)
        )
        self._show_labels()

    def _show_labels(self) -> None:
        current = self._current
        self.labels.tick(current.labels if current else ())
        self.labels.setEnabled(current is not None)
        self.remove_button.setEnabled(current is not None)

    def _save_labels(self) -> None:
        session = self._context.session
        if current := self._current:
            with showing_errors(self):
                self._context.apply_change(
                    set_terminology_labels(
                        session.project, session.annotator.id, current.name, self.labels.ticked
                    )
                )
            self._reload(current.name)

    def _remove(self) -> None:
        session, current = self._context.session, self._current
        if current and ask(
            self,
            tr("Remove {name}? Entities keep the codes that they have.", name=current.name),
            tr("Remove"),
        ):
            with showing_errors(self):
                self._context.apply_change(
                    remove_terminology(session.project, session.annotator.id, current.name)
                )
            self._reload()
