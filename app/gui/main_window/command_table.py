"""Every command of every feature, in the order of the menus."""

from typing import TYPE_CHECKING

from app.gui.dashboard import commands as lead
from app.gui.editor.commands import entities, sentences
from app.gui.import_export import commands as transfer
from app.gui.labels import commands as vocabulary
from app.gui.main_window import maintenance_commands as safety
from app.gui.main_window import project_commands as launch
from app.gui.main_window import view_commands, window_commands
from app.gui.team import commands as team

if TYPE_CHECKING:
    from app.gui.main_window.window import MainWindow


def mount_commands(window: "MainWindow") -> None:
    menus, editor_state = window.menus, window.editor_state
    menus.mount(window_commands.HISTORY_COMMANDS, window)
    menus.mount(entities.label_commands(editor_state.session.labels), editor_state, on_canvas=True)
    menus.mount(entities.ENTITY_COMMANDS, editor_state, on_canvas=True)
    menus.mount(sentences.VERDICT_COMMANDS, window.navigator, on_canvas=True)
    menus.mount(window_commands.CANVAS_COMMANDS, window, on_canvas=True)
    menus.mount(sentences.MOVE_COMMANDS, window.navigator, on_canvas=True)
    for feature in (launch, transfer, safety, lead, vocabulary, team):
        menus.mount(feature.COMMANDS, window)
    menus.mount([*view_commands.VIEW_COMMANDS, *window_commands.WINDOW_COMMANDS], window)
    menus.fill_menu_bar()
