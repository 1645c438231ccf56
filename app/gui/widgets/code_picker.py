"""The dialog that finds a code by its name, its code or pinyin initials."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import run_task
from app.gui.theme import plain_label, plain_tip
from app.gui.widgets.controls import button, row_of
from app.workflow.core.project import Project
from app.workflow.terminologies.stored import load_terminology, terminologies_for
from cner_model.codes.terminology import Concept, Terminology
from cner_model.text import CnerError, Progress

_MOST_ROWS = 50
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def pick_code(
    parent: QWidget, project: Project, label_id: str, term: str, offered: Sequence[Concept] = ()
) -> Concept | None:
    """Let the user choose a code for an entity's text. `offered` are listed until they type."""

    def load(_: Progress) -> list[Terminology]:
        with project.read() as connection:
            stored = terminologies_for(connection, label_id)
        if not stored:
            raise CnerError(
                "This label has no terminology. The lead can add one under Project > Terminologies."
            )
        loaded = [load_terminology(project, one) for one in stored]
        for terminology in loaded:
            terminology.prepare()
        return loaded

    terminologies = run_task(parent, tr("Loading the terminology"), load, session=None)
    if terminologies is None:
        return None
    picker = CodePicker(parent, terminologies, term, offered)
    chosen = picker.chosen if picker.exec() else None
    picker.deleteLater()
    return chosen


class CodePicker(QDialog):
    """Lists the concepts that match what is typed. The keyboard stays in the search field."""

    def __init__(
        self,
        parent: QWidget | None,
        terminologies: Sequence[Terminology],
        term: str,
        offered: Sequence[Concept] = (),
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Choose a code"))
        fit_to_screen(self, 620, 460)
        self._terminologies = terminologies
        self._likely = list(dict.fromkeys((*offered, *self._search(term))))
        self._listed: list[Concept] = []
        self.results = QTreeWidget(columnCount=2)
        self.results.setHeaderHidden(True)
        self.results.setRootIsDecorated(False)
        self.results.setUniformRowHeights(True)
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.results.itemDoubleClicked.connect(self.accept)
        self.field = _SearchField(self.results)
        self.field.setPlaceholderText(tr("Type a name, a code or pinyin initials"))
        self.field.query_changed.connect(self._show_matches)
        self.field.returnPressed.connect(self.accept)
        self.hint = plain_label("", "muted")
        self.add_button = button(tr("Add code"), self.accept, "primary")
        layout = QVBoxLayout(self)
        for widget in (plain_label(term, "subtitle", wrap=True), self.field, self.results):
            layout.addWidget(widget)
        layout.addLayout(row_of([self.hint], [button(tr("Cancel"), self.reject), self.add_button]))
        self._show_matches("")
        self.field.setFocus()

    @property
    def chosen(self) -> Concept | None:
        return self._listed[self.results.currentIndex().row()] if self._listed else None

    def accept(self) -> None:
        if self._listed:
            super().accept()

    def _search(self, query: str) -> list[Concept]:
        # Terminologies take turns, so that a large one does not push the others off the list.
        found = zip_longest(*(one.search(query, _MOST_ROWS) for one in self._terminologies))
        return list(filter(None, chain.from_iterable(found)))[:_MOST_ROWS]

    def _first_column(self, concept: Concept) -> str:
        return concept.code if len(self._terminologies) > 1 else concept.bare_code

    def _show_matches(self, query: str) -> None:
        self._listed = self._search(query) if query.strip() else self._likely
        self.results.clear()
        for concept in self._listed:
            item = QTreeWidgetItem(self.results, [f"{self._first_column(concept)}  ", concept.name])
            item.setToolTip(1, plain_tip(concept.name))
        self.results.setCurrentIndex(self.results.model().index(0, 0))
        self.add_button.setEnabled(bool(self._listed))
        if self._listed:
            self.hint.setText(tr("Choose with ↑ and ↓, then press Enter."))
        else:
            self.hint.setText(tr("Nothing matches. Try fewer characters.") if query else "")


class _SearchField(QLineEdit):
    """Passes the arrow keys to a list, and counts an input method's unfinished text as typed."""

    query_changed = Signal(str)

    def __init__(self, results: QWidget) -> None:
        super().__init__()
        self._results = results
        self._composing = ""
        self._query = ""
        self.textChanged.connect(self._announce)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = event.preeditString()
        super().inputMethodEvent(event)
        self._announce()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            QApplication.sendEvent(self._results, event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def _announce(self) -> None:
        # Pinyin after Chinese characters would match nothing, so it waits until it is converted.
        text = self.text()
        query = text + self._composing if text.isascii() else text
        if query != self._query:
            self._query = query
            self.query_changed.emit(query)
