"""Turn rows of the command table into actions, keys and menus."""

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
    Menu.HELP: Message("Help"),
}
_ACCESS_KEYS = dict(zip(MENU_TITLES, "FEnSVPTH", strict=True))
_SUBMENUS = {
    "labels": Message("Label"),
    "attributes": Message("Attribute"),
    "theme": Message("Theme"),
    "language": Message("Language"),
}
# A held key may run along the text, but must not pass verdicts on what nobody has read.
_REPEATING_GROUPS = {"caret", "extend", "picking", "edges", "go", "zoom", "history"}


@dataclass(frozen=True, slots=True)
class CommandAction:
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
    def __init__(
        self, window: QMainWindow, canvas: QWidget, is_lead: bool, prepare: Callable[[], bool]
    ) -> None:
        """`prepare` runs before every command, and returns whether it may go ahead."""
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
        """The keys of commands on the canvas are dead while a text field has the focus."""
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
                # Someone who works alone should not meet a team's commands at all.
                row.action.setVisible(is_available or row.command.menu != Menu.TEAM)


def key_name(keys: QKeySequence) -> str:
    """As printed on a keyboard, in any language."""
    *modifiers, key = keys.toString().replace("++", "+Plus").split("+")
    printed = {"Return": "Enter", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Plus": "+"}
    return "+".join([*modifiers, printed.get(key, key)])


def _with_access_key(title: str, letter: str) -> str:
    """Alt and the letter open the menu. A Chinese title carries it in brackets."""
    return (
        title.replace(letter, f"&{letter}", 1) if letter in title else f"{title}(&{letter.upper()})"
    )


def _fill(menu: QMenu, rows: list[CommandAction]) -> None:
    for group in dict.fromkeys(row.command.group for row in rows):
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
