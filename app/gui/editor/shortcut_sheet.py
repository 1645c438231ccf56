"""The help dialog for keys and mouse gestures."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from app.gui.common.command import Menu
from app.gui.common.i18n import tr, translated
from app.gui.common.screen import fit_to_screen
from app.gui.editor.menus import MENU_TITLES, Menus, key_name
from app.gui.theme import plain_label, styled

Row = tuple[str, Sequence[str]]
"""A description, and the keys that do it."""
Section = tuple[str, list[Row]]


class ShortcutSheet(QDialog):
    """Lists the keys of all the window's commands, and the mouse gestures."""

    def __init__(self, parent: QWidget, menus: Menus) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Keys and mouse"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        by_menu = {
            menu: (translated(title), _rows(menus, menu)) for menu, title in MENU_TITLES.items()
        }
        caret = tr("Caret"), [*_rows(menus, None, "caret"), (tr("Select while moving"), ["Shift"])]
        labels = tr("Labels"), _rows(menus, Menu.ENTITY, "labels")
        values = tr("Attributes"), _rows(menus, Menu.ENTITY, "attributes")
        links = tr("Relations and codes"), _link_rows(menus)
        others = [by_menu[menu] for menu in (Menu.PROJECT, Menu.TEAM, Menu.HELP)]
        self.tabs = QTabWidget()
        self.tabs.addTab(
            _page(
                [_mouse(), by_menu[Menu.EDIT]],
                [by_menu[Menu.ENTITY], links],
                [by_menu[Menu.SENTENCE], labels, values],
            ),
            tr("While labelling"),
        )
        self.tabs.addTab(
            _page([caret], [by_menu[Menu.VIEW]], [by_menu[Menu.FILE], *others]),
            tr("Everything else"),
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self.tabs)
        layout.addWidget(buttons)
        fit_to_screen(self, 1120, 640)


def _mouse() -> Section:
    return tr("Mouse"), [
        (tr("Select characters"), [tr("Drag")]),
        (tr("Add a fragment"), [tr("Ctrl+drag")]),
        (tr("Select an entity, or the next one there"), [tr("Click")]),
        (tr("Add an entity to the selection"), [tr("Ctrl+click")]),
        (tr("Select a word or character"), [tr("Double-click")]),
        (tr("Move a boundary"), [tr("Drag the end of its bar")]),
        (tr("Zoom"), [tr("Ctrl+wheel")]),
    ]


def _link_rows(menus: Menus) -> list[Row]:
    rows = _rows(menus, Menu.ENTITY, "relations")
    if rows:
        rows.insert(0, (tr("Link two entities"), [tr("Drag from tag to tag")]))
    if "find_code" in menus.commands:
        rows.append((tr("Add or remove an offered code"), ["Alt+1…9"]))
    return rows + _rows(menus, Menu.ENTITY, "codes")


def _rows(menus: Menus, menu: Menu | None, group: str | None = None) -> list[Row]:
    listed_separately = ("labels", "attributes", "relations", "codes")
    return [
        (translated(row.command.title), list(dict.fromkeys(map(key_name, row.action.shortcuts()))))
        for row in menus.commands.values()
        if row.command.keys and row.command.menu == menu
        if (row.command.group == group if group else row.command.group not in listed_separately)
    ]


def _page(*columns: list[Section]) -> QWidget:
    sheet = QWidget()
    columns_layout = QHBoxLayout(sheet)
    for sections in columns:
        column_layout = QVBoxLayout()
        for title, rows in sections:
            if rows:
                column_layout.addWidget(_card(title, rows))
        column_layout.addStretch()
        columns_layout.addLayout(column_layout, 1)
    area = styled(QScrollArea(widgetResizable=True), "bare")
    area.setWidget(sheet)
    return area


def _card(title: str, rows: list[Row]) -> QFrame:
    card = styled(QFrame(), "card")
    layout = QVBoxLayout(card)
    layout.setContentsMargins(12, 8, 10, 10)
    layout.setSpacing(3)
    layout.addWidget(plain_label(title, "heading"))
    for text, keys in rows:
        line = QHBoxLayout()
        line.addWidget(plain_label(text), 1)
        for key in keys:
            line.addWidget(plain_label(key, "key"))
        layout.addLayout(line)
    return card
