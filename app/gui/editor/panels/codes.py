"""The selected entity's codes in the details panel."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from app.gui.common.captions import percentage
from app.gui.common.i18n import tr
from app.gui.editor import code_actions
from app.gui.editor.code_actions import CodeChoice
from app.gui.editor.commands.links import CODE_KEYS, code_command
from app.gui.editor.state import EditorState
from app.gui.theme import plain_label, plain_tip
from app.gui.widgets.key_button import KeyButton


class CodesPanel(QWidget):
    """Lists the codes that the selected entity has or is offered, each with its key."""

    def __init__(self, editor_state: EditorState, run: Callable[[str], None]) -> None:
        super().__init__()
        self._editor_state = editor_state
        self.find_button = KeyButton(tr("Find…"), "/")
        self.clear_button = KeyButton(tr("None"), "Alt+0")
        self.buttons = [KeyButton("", key) for key in CODE_KEYS]
        self.find_button.on_click(partial(run, "find_code"))
        self.clear_button.on_click(partial(run, "clear_codes"))
        title = QHBoxLayout()
        title.addWidget(plain_label(tr("Codes"), "heading"), 1)
        title.addWidget(self.find_button)
        title.addWidget(self.clear_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(title)
        for number, button in enumerate(self.buttons):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.on_click(partial(run, code_command(number)))
            layout.addWidget(button)
        self.hide()

    def refresh(self) -> None:
        entity = code_actions.coded_entity(self._editor_state)
        self.setVisible(entity is not None)
        if entity is None:
            return
        choices = code_actions.choices(self._editor_state)
        coded_labels = self._editor_state.session.layer_settings.coded_labels
        self.find_button.setVisible(entity.entity.label in coded_labels)
        self.clear_button.setEnabled(any(one.shown for one in choices))
        for number, button in enumerate(self.buttons):
            button.setVisible(number < len(choices))
        for button, choice in zip(self.buttons, choices, strict=False):
            button.setText(choice.title)
            button.setToolTip(plain_tip(_description(choice)))
            is_suggested = bool(choice.shown and choice.shown.suggested)
            button.set_chosen(choice.shown is not None, is_suggestion=is_suggested)


def _description(choice: CodeChoice) -> str:
    lines, shown = [*choice.concept], choice.shown
    if shown and shown.suggested and shown.confidence is not None:
        lines.append(tr("Suggested, {share} sure", share=percentage(shown.confidence)))
    return "\n".join(filter(None, lines))
