"""The dialog for terms that are never suggested."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QVBoxLayout

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.annotation.label_editing import muted, unmute


class MutedTerms(QDialog):
    """Lists the annotator's muted terms, and lets them be suggested again."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Terms never suggested"))
        fit_to_screen(self, 420, 400)
        self._context = context
        self.terms = QListWidget()
        self.terms.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.allow = button(tr("Suggest again"), self._allow)
        self.allow.setEnabled(False)
        self.terms.itemSelectionChanged.connect(
            lambda: self.allow.setEnabled(bool(self.terms.selectedItems()))
        )
        hint = tr("These are the terms for which you chose “Never suggest these words”.")
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(hint, "muted", wrap=True))
        layout.addWidget(self.terms)
        layout.addLayout(row_of([self.allow], [button(tr("Done"), self.accept, "primary")]))
        self.terms.addItems(muted(context.session))

    def _allow(self) -> None:
        session = self._context.session
        with showing_errors(self):
            self._context.apply_change(
                unmute(session, [one.text() for one in self.terms.selectedItems()])
            )
            self.terms.clear()
            self.terms.addItems(muted(session))
