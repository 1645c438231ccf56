"""The bar of buttons under the canvas."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from app.gui.common.i18n import tr
from app.gui.editor.menus import Menus
from app.gui.editor.relevant_commands import relevant_commands
from app.gui.editor.state import EditorState
from app.gui.theme import plain_tip, styled
from app.gui.widgets.elided_label import ElidedLabel
from app.gui.widgets.key_button import KeyButton


class ActionBar(QFrame):
    """Shows the commands that suit the selection, and those that confirm or skip a sentence."""

    def __init__(self, editor_state: EditorState, menus: Menus) -> None:
        super().__init__()
        self._editor_state = editor_state
        self._menus = menus
        self._hints = QWidget()
        self.prompt = ElidedLabel("heading")
        self.prompt.hide()
        hints = {
            "accept": tr("Accept"),
            "delete": tr("Remove"),
            "never": tr("Never"),
            "next_suggestion": tr("Next suggestion"),
            "clear": tr("Reject all"),
            "next_entity": tr("Next entity"),
            "add_fragment": tr("Add a fragment"),
            "pin": tr("Pin"),
            "join": tr("Join"),
            "split": tr("Split"),
            "remove_fragment": tr("Cut out"),
            "deselect": tr("Deselect"),
            "link": tr("Link"),
            "next_relation": tr("Next relation"),
            "reverse": tr("Reverse"),
            "retype": tr("Change type"),
            "find_code": tr("Code"),
            "find_value": tr("Value"),
        }
        hints = {name: text for name, text in hints.items() if name in menus.commands}
        sentence_commands = {"skip": tr("Skip"), "reopen": tr("Reopen"), "flag": tr("Ask the lead")}
        self.buttons = {
            name: self._button(name, text) for name, text in (hints | sentence_commands).items()
        }
        self.buttons["confirm"] = self._button("confirm", tr("Confirm"), primary=True)
        self._hint_buttons = {name: self.buttons[name] for name in hints}
        layout = QHBoxLayout(styled(self, "bar"))
        layout.setContentsMargins(10, 6, 12, 6)
        layout.setSpacing(4)
        layout.addWidget(self.prompt, 1)
        layout.addWidget(self._hints, 1)
        for name in (*sentence_commands, "confirm"):
            layout.addWidget(self.buttons[name])
        for button in self._hint_buttons.values():
            button.setParent(self._hints)

    def refresh(self) -> None:
        view = self._editor_state.view
        is_finished, is_idle = bool(view and view.finished), not self.prompt.text()
        self.buttons["skip"].setVisible(is_idle and not is_finished)
        self.buttons["reopen"].setVisible(is_idle and is_finished)
        for widget in (self._hints, self.buttons["flag"], self.buttons["confirm"]):
            widget.setVisible(is_idle)
        self.buttons["confirm"].setText(tr("Next") if is_finished else tr("Confirm"))
        self._lay_out_hints(relevant_commands(self._editor_state))

    def show_prompt(self, text: str) -> None:
        """Show instructions in place of the buttons, or the buttons again if the text is empty."""
        if text != self.prompt.text():
            self.prompt.setFixedHeight(self.buttons["confirm"].height())
            self.prompt.show_text(text)
            self.prompt.setVisible(bool(text))
            self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out_hints(relevant_commands(self._editor_state))

    def _lay_out_hints(self, names: Sequence[str]) -> None:
        left, fitting = 0, set()
        for name in names:
            size = self.buttons[name].sizeHint()
            if left + size.width() <= self._hints.width():
                self.buttons[name].setGeometry(left, 0, size.width(), size.height())
                fitting.add(name)
                left += size.width() + 4
        for name, button in self._hint_buttons.items():
            button.setVisible(name in fitting)

    def _button(self, name: str, text: str, *, primary: bool = False) -> KeyButton:
        button = KeyButton(text, self._menus.key_of(name), primary=primary)
        button.setToolTip(plain_tip(self._menus.commands[name].action.text()))
        button.on_click(partial(self._menus.run, name))
        return button
