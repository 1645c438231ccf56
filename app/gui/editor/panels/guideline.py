"""The guideline in the details panel."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QScrollArea, QVBoxLayout, QWidget

from app.gui.common.i18n import tr
from app.gui.theme import plain_label, styled, swatch
from cner_model.text import Label, RelationType


class Guideline(QScrollArea):
    """Lists the guidelines of labels and types of relation, and highlights the selected one's."""

    def __init__(self, topics: Sequence[Label | RelationType]) -> None:
        super().__init__()
        self._entries = {(type(one), one.id): _entry(one) for one in topics if one.guideline}
        self._highlighted: QFrame | None = None
        sheet = QWidget()
        layout = QVBoxLayout(sheet)
        layout.setContentsMargins(6, 6, 6, 6)
        layout.setSpacing(0)
        for entry in self._entries.values():
            layout.addWidget(entry)
        if not self._entries:
            advice = tr("No guideline has been written yet. The lead writes it with the labels.")
            layout.addWidget(plain_label(advice, "muted", wrap=True))
            layout.setContentsMargins(14, 8, 14, 6)
        layout.addStretch()
        styled(self, "bare")
        self.setWidget(sheet)
        sheet.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def highlight(self, kind: type[Label | RelationType], topic_id: str) -> None:
        entry = self._entries.get((kind, topic_id))
        if entry is self._highlighted:
            return
        if self._highlighted:
            styled(self._highlighted, "")
        if entry:
            styled(entry, "lit")
            self.ensureWidgetVisible(entry, 0, 0)
        self._highlighted = entry


def _entry(topic: Label | RelationType) -> QFrame:
    sign = QLabel("→")
    if isinstance(topic, Label):
        sign.setPixmap(swatch(topic.colour).pixmap(14, 14))
    title = QHBoxLayout()
    title.addWidget(sign)
    title.addWidget(plain_label(topic.name or topic.id, "heading", wrap=True), 1)
    entry = QFrame()
    layout = QVBoxLayout(entry)
    layout.setContentsMargins(8, 5, 6, 7)
    layout.setSpacing(2)
    layout.addLayout(title)
    text = plain_label(topic.guideline, "muted", wrap=True)
    text.setAlignment(Qt.AlignmentFlag.AlignTop)
    layout.addWidget(text)
    return entry
