"""List a sentence's differences in relations, codes and links."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from app.gui.adjudication.keys import VERSION_KEYS
from app.gui.adjudication.state import Position
from app.gui.common.captions import Captions
from app.gui.common.i18n import tr, translated
from app.gui.theme import current_theme
from app.gui.theme.drawing import translucent
from app.workflow.team.disputes import Dispute, DisputedAnnotation


class LayerTable(QTableWidget):
    """A table with a row for each difference, and a column for each version and the ruling."""

    difference_clicked = Signal(int)
    """Emitted with the number of the difference that was clicked."""

    def __init__(self, captions: Captions) -> None:
        super().__init__()
        self._captions = captions
        self._first = 0
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.cellClicked.connect(lambda row, _: self.difference_clicked.emit(self._first + row))

    def show_differences(self, dispute: Dispute, position: Position) -> None:
        ruling, theme = position.ruling, current_theme()
        self._first = ruling.first_layer_difference
        names = (
            f"{opinion.name} ({key})" if (key := VERSION_KEYS[n : n + 1]) else opinion.name
            for n, opinion in enumerate(dispute.opinions)
        )
        headings = [tr("Layer"), *names, tr("Ruling")]
        self.setColumnCount(len(headings))
        self.setHorizontalHeaderLabels(headings)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.setRowCount(len(dispute.layer_differences))
        self.setVisible(bool(dispute.layer_differences))
        for row, difference in enumerate(dispute.layer_differences):
            chosen, is_current = (
                ruling.layer_choices.get(row),
                self._first + row == position.difference,
            )
            cells = [
                f"{'▶' if is_current else '　'} {translated(difference.layer.title)}",
                *(
                    tr("(not labelled)") if one is None else self._lines(one)
                    for one in difference.readings
                ),
                "?" if chosen is None else self._lines(chosen),
            ]
            colour = theme.danger if chosen is None else theme.success
            for column, text in enumerate(cells):
                cell = QTableWidgetItem(text)
                cell.setBackground(translucent(colour, 0.2 if is_current else 0.07))
                self.setItem(row, column, cell)
        self._fit()
        if current := self.item(position.difference - self._first, 0):
            self.scrollToItem(current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Make the table as tall as its rows, up to a quarter of the window."""
        self.resizeRowsToContents()
        rows = self.verticalHeader().length() + self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(min(rows + 2 * self.frameWidth(), self.window().height() // 4))

    def _lines(self, annotations: Sequence[DisputedAnnotation]) -> str:
        lines = (
            f"{self._captions.type_name(one.relation_type)}: {one.description}"
            if one.relation_type
            else one.description
            for one in annotations
        )
        return "\n".join(lines) or tr("(none)")
