"""The label buttons above the canvas."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea

from app.gui.common.i18n import tr
from app.gui.editor.commands.entities import label_command
from app.gui.theme import plain_label, plain_tip, styled
from app.gui.widgets.flow import Flow
from app.gui.widgets.key_button import KeyButton
from cner_model.text import Label

_MAX_HEIGHT = 104


class LabelBar(QScrollArea):
    """Shows a button for each label with its key. It scrolls when there are dozens of labels."""

    def __init__(self, labels: Sequence[Label], run: Callable[[str], None]) -> None:
        super().__init__()
        self.buttons = {
            label.id: KeyButton(label.name, label.key, colour=label.colour) for label in labels
        }
        for label in labels:
            button = self.buttons[label.id]
            button.setToolTip(plain_tip(f"{label.name}\n{label.guideline}".strip()))
            button.on_click(partial(run, label_command(label)))
        advice = plain_label(
            tr("There are no labels yet. The lead adds them in the Project menu."), "muted"
        )
        self._flow = Flow([*self.buttons.values()] or [advice])
        styled(self, "bare")
        self.setWidget(self._flow)
        self._flow.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def highlight(self, label_id: str | None) -> None:
        for one, button in self.buttons.items():
            button.set_chosen(one == label_id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setFixedHeight(min(self._flow.heightForWidth(self.width()), _MAX_HEIGHT))
