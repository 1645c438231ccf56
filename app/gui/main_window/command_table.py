"""The table of all commands, from which the menus and the shortcuts are made."""

from app.gui.dashboard import commands as dashboard
from app.gui.editor.commands import entities, links, sentences
from app.gui.identifiers import commands as identifiers
from app.gui.import_export import commands as import_export
from app.gui.labels import commands as labels
from app.gui.main_window import editor_commands, file_commands, layer_commands, view_commands
from app.gui.main_window.window import MainWindow
from app.gui.maintenance import commands as maintenance
from app.gui.model_files import commands as model_files
from app.gui.search import commands as search
from app.gui.study import commands as study
from app.gui.team import commands as team
from app.gui.terminologies import commands as terminologies


def add_all_commands(window: MainWindow) -> None:
    """Add every feature's commands to the window, in the order in which the menus list them."""
    menus, editor_state = window.menus, window.editor_state
    label_commands = entities.label_commands(editor_state.session.labels)
    menus.add_commands(editor_commands.HISTORY_COMMANDS, window)
    menus.add_commands([*label_commands, *entities.ENTITY_COMMANDS], editor_state, on_canvas=True)
    menus.add_commands(layer_commands.layer_commands(window.session), window, on_canvas=True)
    link_commands = links.link_commands(editor_state.session.layer_settings)
    menus.add_commands(link_commands, editor_state, on_canvas=True)
    menus.add_commands(sentences.CONFIRM_COMMANDS, window.navigator, on_canvas=True)
    menus.add_commands(editor_commands.CANVAS_COMMANDS, window, on_canvas=True)
    menus.add_commands(sentences.MOVE_COMMANDS, window.navigator, on_canvas=True)
    menus.add_commands(file_commands.PROJECT_COMMANDS, window)
    for feature in (
        import_export,
        maintenance,
        dashboard,
        search,
        labels,
        terminologies,
        identifiers,
        team,
        study,
        model_files,
    ):
        menus.add_commands(feature.COMMANDS, window)
    menus.add_commands(view_commands.VIEW_COMMANDS, window)
    menus.add_commands([file_commands.QUIT_COMMAND, *editor_commands.WINDOW_COMMANDS], window)
