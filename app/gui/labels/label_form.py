"""The form in the label editor."""

import re

from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QColorDialog,
    QComboBox,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTableWidgetItem,
    QWidget,
)

from app.gui.common.i18n import tr
from app.gui.theme import plain_label, swatch
from app.gui.widgets.controls import button, cell_text, editable_table, row_of
from app.workflow.core.labels import LABEL_KEYS, PALETTE
from cner_model.text import Attribute, Label

_SPARE_ATTRIBUTE_ROWS = 1


class LabelForm(QWidget):
    """Edits one label's name, id, colour, key, guideline and attributes."""

    def __init__(self) -> None:
        super().__init__()
        self.name, self.label_id = QLineEdit(), QLineEdit()
        self.colour, self.key = QComboBox(), QComboBox()
        self.key.addItem(tr("None"), "")
        for key in LABEL_KEYS:
            self.key.addItem(key, key)
        self.guideline = QPlainTextEdit(tabChangesFocus=True)
        self.guideline.setPlaceholderText(tr("What belongs under this label, with examples."))
        self.attributes = editable_table([tr("Attribute"), tr("Values, separated by commas")])
        self.attributes.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.attributes.setColumnWidth(0, 130)
        self.attributes.setFixedHeight(130)
        self._shown = Label("", "")
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("Name"), self.name)
        id_hint = plain_label(tr("Used in exported files."), "muted")
        form.addRow(tr("Id"), row_of([self.label_id, id_hint], []))
        other = button(tr("Other…"), self._pick_colour, "flat")
        form.addRow(tr("Colour"), row_of([self.colour, other], []))
        form.addRow(tr("Key"), row_of([self.key], []))
        form.addRow(tr("Guideline"), self.guideline)
        form.addRow(tr("Attributes"), self.attributes)

    def show_label(self, label: Label) -> None:
        self.name.setText(label.name)
        self.label_id.setText(label.id)
        self._list_colours(label.colour)
        self.key.setCurrentIndex(max(0, self.key.findData(label.key)))
        self.guideline.setPlainText(label.guideline)
        self.attributes.setRowCount(0)
        self.attributes.setRowCount(len(label.attributes) + _SPARE_ATTRIBUTE_ROWS)
        for row, attribute in enumerate(label.attributes):
            self.attributes.setItem(row, 0, QTableWidgetItem(attribute.name))
            self.attributes.setItem(row, 1, QTableWidgetItem(", ".join(attribute.values)))
        self._shown = self.label()

    @property
    def is_edited(self) -> bool:
        return self.label() != self._shown

    def label(self) -> Label:
        rows = [
            (cell_text(self.attributes, row, 0), cell_text(self.attributes, row, 1))
            for row in range(self.attributes.rowCount())
        ]
        return Label(
            self.label_id.text().strip(),
            self.name.text().strip(),
            self.colour.currentData() or "",
            self.key.currentData(),
            self.guideline.toPlainText().strip(),
            tuple(Attribute(name, _values(values)) for name, values in rows if name or values),
        )

    def _list_colours(self, chosen: str) -> None:
        self.colour.clear()
        for colour in dict.fromkeys((*PALETTE, chosen)):
            self.colour.addItem(swatch(colour), colour, colour)
        self.colour.setCurrentIndex(self.colour.findData(chosen))

    def _pick_colour(self) -> None:
        picked = QColorDialog.getColor(QColor(self.colour.currentData()), self)
        if picked.isValid():
            self._list_colours(picked.name())


def _values(typed: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,，、]", typed)))))
