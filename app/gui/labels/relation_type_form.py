"""The form in the editor of relation types."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QWidget,
)

from app.gui.common.i18n import tr
from app.gui.theme import plain_label, swatch
from app.gui.widgets.controls import row_of
from cner_model.text import CnerError, Label, RelationType

_ID = Qt.ItemDataRole.UserRole


class LabelTicks(QListWidget):
    """A list of labels in which a click anywhere on a row ticks it."""

    def __init__(self) -> None:
        super().__init__()
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)

    def show_labels(self, labels: Sequence[Label], ticked: Collection[str]) -> None:
        self.clear()
        for label in labels:
            item = QListWidgetItem(swatch(label.colour), label.name, self)
            item.setData(_ID, label.id)
            _tick(item, label.id in ticked)

    @property
    def ticked(self) -> tuple[str, ...]:
        items = map(self.item, range(self.count()))
        return tuple(one.data(_ID) for one in items if one.checkState() == Qt.CheckState.Checked)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if item := self.itemAt(event.position().toPoint()):
            self.setCurrentItem(item)
            _tick(item, item.checkState() != Qt.CheckState.Checked)

    mouseDoubleClickEvent = mousePressEvent


class RelationTypeForm(QWidget):
    """Edits one type's name, id, guideline and the labels that it may join."""

    def __init__(self) -> None:
        super().__init__()
        self.name, self.type_id = QLineEdit(), QLineEdit()
        self.type_id.setPlaceholderText(tr("Same as the name"))
        self.heads, self.tails = LabelTicks(), LabelTicks()
        self.guideline = QPlainTextEdit(tabChangesFocus=True)
        self.guideline.setPlaceholderText(
            tr("When two entities have this relation, with examples.")
        )
        self.guideline.setFixedHeight(84)
        self._shown = self._typed()
        ends = QGridLayout()
        for column, (title, ticks) in enumerate(((tr("From"), self.heads), (tr("To"), self.tails))):
            ends.addWidget(plain_label(title, "muted"), 0, 2 * column)
            ends.addWidget(ticks, 1, 2 * column)
            ticks.setAccessibleName(title)
        ends.addWidget(plain_label("→", "heading"), 1, 1)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("Name"), self.name)
        id_hint = plain_label(tr("Used in exported files."), "muted")
        form.addRow(tr("Id"), row_of([self.type_id, id_hint], []))
        form.addRow(tr("Labels"), ends)
        form.addRow(tr("Guideline"), self.guideline)

    def show_type(self, shown: RelationType, labels: Sequence[Label]) -> None:
        """Show a type. One without an id is new, and has no label ticked."""
        self.name.setText(shown.name or shown.id)
        self.type_id.setText(shown.id)
        every = [label.id for label in labels if shown.id]
        self.heads.show_labels(labels, shown.heads or every)
        self.tails.show_labels(labels, shown.tails or every)
        self.guideline.setPlainText(shown.guideline)
        self._shown = self._typed()

    @property
    def is_edited(self) -> bool:
        return self._typed() != self._shown

    def relation_type(self) -> RelationType:
        """Return the type as it is filled in, or raise `CnerError` if an end has no label."""
        typed = self._typed()
        if typed.name and not (typed.heads and typed.tails):
            raise CnerError("Tick at least one label under From, and one under To.")
        return typed

    def _typed(self) -> RelationType:
        name, guideline = self.name.text().strip(), self.guideline.toPlainText().strip()
        type_id = self.type_id.text().strip() or name
        return RelationType(type_id, name, self.heads.ticked, self.tails.ticked, guideline)


def _tick(item: QListWidgetItem, ticked: bool) -> None:
    item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
