"""The canvas's context menu, which offers only what applies to the selection."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from app.gui.common.attributes import choices_of
from app.gui.common.i18n import tr
from app.gui.editor import code_actions, relation_actions
from app.gui.editor.commands.entities import choice_command, label_command
from app.gui.editor.commands.links import CODE_KEYS, code_command
from app.gui.editor.menus import Menus
from app.gui.editor.page import relation_key
from app.gui.editor.relevant_commands import relevant_commands
from app.gui.editor.state import EditorState


def context_menu(parent: QWidget, state: EditorState, menus: Menus) -> QMenu:
    """Make the menu for the current selection. It deletes itself when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    selection, selected = state.selection, state.selected_annotation
    labels = list(map(label_command, state.session.labels))
    if selection.text_ranges:
        _add_commands(menu, menus, labels)
        menu.addSeparator()
    elif selected:
        _add_commands(menu.addMenu(tr("Label")), menus, labels)
    if values := [name for name in _value_commands(state) if name in menus.commands]:
        _add_commands(menu.addMenu(tr("Attribute")), menus, values)
    _add_codes(menu, state, menus)
    _add_relations(menu, state)
    menu.addSeparator()
    _add_commands(
        menu, menus, (name for name in relevant_commands(state) if not name.startswith("next_"))
    )
    menu.addSeparator()
    if selection.text_ranges:
        _add_commands(menu, menus, ["copy"])
    elif selected:
        _add_commands(menu, menus, ["note", "history", "copy"])
    elif not selection.relation_key:
        _add_commands(
            menu, menus, ["reopen" if state.view and state.view.confirmed else "confirm", "flag"]
        )
    return menu


def _add_commands(menu: QMenu, menus: Menus, names: Iterable[str]) -> None:
    for name in names:
        if (row := menus.commands[name]).is_available:
            menu.addAction(f"{row.action.text()}\t{menus.key_of(name)}", partial(menus.run, name))


def _value_commands(state: EditorState) -> Iterator[str]:
    chosen = state.selection.text_ranges or state.selection.selected_key
    ids = {one.entity.label for one in state.targets if chosen}
    choices = (
        one for label in state.session.labels if label.id in ids for one in choices_of(label)
    )
    return map(choice_command, dict.fromkeys(choices))


def _add_codes(menu: QMenu, state: EditorState, menus: Menus) -> None:
    if choices := code_actions.choices(state):
        submenu = menu.addMenu(tr("Codes"))
        for number, (key, choice) in enumerate(zip(CODE_KEYS, choices, strict=False)):
            run = partial(menus.run, code_command(number))
            action = submenu.addAction(f"{menu_text(choice.title)}\t{key}", run)
            action.setCheckable(True)
            action.setChecked(bool(choice.shown and not choice.shown.suggested))
        if any(one.shown for one in choices):
            _add_commands(submenu, menus, ["clear_codes"])


def _add_relations(menu: QMenu, state: EditorState) -> None:
    """List the selected entity's relations, for one that is hard to click in a bundle."""
    page, key = state.page, state.selection.selected_key
    own = [one for one in state.relations if key in relation_key(one).ends]
    if not (page and own):
        return
    submenu = menu.addMenu(tr("Select a relation"))
    for one in own:
        words = " → ".join(end.entity.surface(page.text) for end in one.ends)
        title = f"{page.captions.type_name(one.type)}  {words}"
        submenu.addAction(
            menu_text(title), partial(relation_actions.select, state, relation_key(one))
        )


def menu_text(text: str) -> str:
    """Keep a user's text from being read as a menu's access key or shortcut column."""
    return " ".join(text.split()).replace("&", "&&")
