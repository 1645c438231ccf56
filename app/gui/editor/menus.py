"""Turn commands into Qt actions, shortcuts and menus."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from app.gui.common.command import Command, Menu
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import translated
from cner_model.text import Message

Target = TypeVar("Target")

MENU_TITLES = {
    Menu.FILE: Message("File"),
    Menu.EDIT: Message("Edit"),
    Menu.ENTITY: Message("Entity"),
    Menu.SENTENCE: Message("Sentence"),
    Menu.VIEW: Message("View"),
    Menu.PROJECT: Message("Project"),
    Menu.TEAM: Message("Team"),
    Menu.STUDY: Message("Study"),
    Menu.HELP: Message("Help"),
}
_ACCESS_KEYS = dict(zip(MENU_TITLES, "FEnSVPTuH", strict=True))
_SUBMENUS = {
    "labels": Message("Label"),
    "attributes": Message("Attribute"),
    "theme": Message("Theme"),
    "language": Message("Language"),
}
# Only these repeat while a key is held down. Others would accept or confirm unread text.
_REPEATING_GROUPS = {"caret", "extend", "next_entity", "edges", "go", "zoom", "history"}


@dataclass(frozen=True, slots=True)
class CommandAction:
    """A command with its target and its `QAction`."""

    command: Command[Any]
    target: object
    action: QAction

    @property
    def is_available(self) -> bool:
        return self.command.available is None or self.command.available(self.target)

    @property
    def is_checked(self) -> bool:
        return self.command.checked is not None and self.command.checked(self.target)


class Menus(QObject):
    """Holds the window's commands by id, builds the menu bar, and runs commands."""

    def __init__(
        self, window: QMainWindow, canvas: QWidget, is_lead: bool, prepare: Callable[[], bool]
    ) -> None:
        """Start with no commands. `prepare` runs before each, and returns False to stop it."""
        super().__init__(window)
        self.commands: dict[str, CommandAction] = {}
        self.menus: dict[Menu, QMenu] = {}
        self._window = window
        self._canvas = canvas
        self._is_lead = is_lead
        self._prepare = prepare

    def add_commands(
        self, commands: Iterable[Command[Target]], target: Target, *, on_canvas: bool = False
    ) -> None:
        """Add commands that act on a target.

        With `on_canvas`, their keys work only while the canvas has the focus, not in a text field.
        """
        for command in (one for one in commands if self._is_lead or not one.lead_only):
            action = QAction(translated(command.title).replace("&", "&&"), self)
            action.setShortcuts([QKeySequence(key) for key in command.keys])
            action.setCheckable(command.checked is not None)
            action.setAutoRepeat(command.group in _REPEATING_GROUPS)
            action.setMenuRole(QAction.MenuRole.NoRole)
            action.triggered.connect(partial(self._triggered, command.id))
            if on_canvas:
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            (self._canvas if on_canvas else self._window).addAction(action)
            self.commands[command.id] = CommandAction(command, target, action)

    def fill_menu_bar(self) -> None:
        for position, title in MENU_TITLES.items():
            rows = [one for one in self.commands.values() if one.command.menu == position]
            if rows:
                menu = self.menus[position] = self._window.menuBar().addMenu(
                    _with_access_key(translated(title), _ACCESS_KEYS[position])
                )
                _fill(menu, rows)
                menu.aboutToShow.connect(partial(self._refresh, rows))
                menu.aboutToHide.connect(partial(_enable, rows))

    def remove_all(self) -> None:
        for commands in self.commands.values():
            commands.action.setShortcuts([])
        self._window.menuBar().clear()
        for part in (*self.menus.values(), self):
            part.deleteLater()

    def run(self, command_id: str) -> None:
        commands = self.commands[command_id]
        with showing_errors(self._window):
            if self._prepare() and commands.is_available:
                commands.command.run(commands.target)

    def key_of(self, command_id: str) -> str:
        return key_name(self.commands[command_id].action.shortcut())

    def _triggered(self, command_id: str, _checked: bool = False) -> None:
        self.run(command_id)

    def _refresh(self, rows: list[CommandAction]) -> None:
        with showing_errors(self._window):
            for row in rows:
                is_available = row.is_available
                row.action.setEnabled(is_available)
                row.action.setChecked(row.is_checked)
                # The Team menu hides its unavailable commands, which suits a person working alone.
                row.action.setVisible(is_available or row.command.menu != Menu.TEAM)


def key_name(keys: QKeySequence) -> str:
    """Return a shortcut's name as it is printed on a keyboard, whatever the language."""
    *modifiers, key = keys.toString().replace("++", "+Plus").split("+")
    printed = {"Return": "Enter", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Plus": "+"}
    return "+".join([*modifiers, printed.get(key, key)])


def _with_access_key(title: str, letter: str) -> str:
    """Mark the letter that opens a menu with Alt. A Chinese title gets it in brackets."""
    return (
        title.replace(letter, f"&{letter}", 1) if letter in title else f"{title}(&{letter.upper()})"
    )


def _fill(menu: QMenu, rows: list[CommandAction]) -> None:
    groups = dict.fromkeys(row.command.group for row in rows)
    # Commands that remove data come last, where a slip of the mouse does not reach them.
    for group in sorted(groups, key=lambda group: group == "removal"):
        actions = [row.action for row in rows if row.command.group == group]
        if group in _SUBMENUS:
            menu.addMenu(translated(_SUBMENUS[group])).addActions(actions)
        else:
            menu.addSeparator()
            menu.addActions(actions)
            menu.addSeparator()


def _enable(rows: list[CommandAction]) -> None:
    # A disabled action would swallow its key until the menu next opened.
    for row in rows:
        row.action.setVisible(True)
        row.action.setEnabled(True)
