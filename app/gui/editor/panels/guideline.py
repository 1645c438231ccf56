"""The guideline in the details panel."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QScrollArea, QVBoxLayout, QWidget

from app.gui.common.i18n import tr
from app.gui.theme import plain_label, styled, swatch
from cner_model.text import Label


class Guideline(QScrollArea):
    """Lists each label's guideline, and highlights that of the selected entity."""

    def __init__(self, labels: Sequence[Label]) -> None:
        super().__init__()
        self._entries = {label.id: _entry(label) for label in labels if label.guideline}
        self._highlighted: QFrame | None = None
        sheet = QWidget()
        layout = QVBoxLayout(sheet)
        layout.setContentsMargins(6, 0, 6, 6)
        layout.setSpacing(0)
        for entry in self._entries.values():
            layout.addWidget(entry)
        if not self._entries:
            advice = tr("No guideline has been written yet. The lead writes it with the labels.")
            layout.addWidget(plain_label(advice, "muted", wrap=True))
            layout.setContentsMargins(14, 0, 14, 6)
        layout.addStretch()
        styled(self, "bare")
        self.setWidget(sheet)
        sheet.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def highlight(self, label_id: str | None) -> None:
        entry = self._entries.get(label_id or "")
        if entry is self._highlighted:
            return
        if self._highlighted:
            styled(self._highlighted, "")
        if entry:
            styled(entry, "lit")
            self.ensureWidgetVisible(entry, 0, 0)
        self._highlighted = entry


def _entry(label: Label) -> QFrame:
    colour = QLabel()
    colour.setPixmap(swatch(label.colour).pixmap(14, 14))
    title = QHBoxLayout()
    title.addWidget(colour)
    title.addWidget(plain_label(label.name, "heading", wrap=True), 1)
    entry = QFrame()
    layout = QVBoxLayout(entry)
    layout.setContentsMargins(8, 5, 6, 7)
    layout.setSpacing(2)
    layout.addLayout(title)
    text = plain_label(label.guideline, "muted", wrap=True)
    text.setAlignment(Qt.AlignmentFlag.AlignTop)
    layout.addWidget(text)
    return entry
