"""The File menu's commands that change to another project, or quit."""

from app.gui.common.command import Command, Menu, command_group
from app.gui.main_window.window import MainWindow
from cner_model.text import Message


def _quit(window: MainWindow) -> None:
    window.close()


PROJECT_COMMANDS: list[Command[MainWindow]] = command_group(
    Menu.FILE,
    "project",
    ("new_project", Message("New project…"), lambda window: window.new_chosen.emit(), "Ctrl+N"),
    (
        "open_project",
        Message("Open a project or pack…"),
        lambda window: window.open_chosen.emit(),
        "Ctrl+O",
    ),
    ("connect", Message("Connect to a server…"), lambda window: window.server_chosen.emit(), ""),
    ("close_project", Message("Close the project"), lambda window: window.close_chosen.emit(), ""),
)

QUIT_COMMAND = Command("quit", Message("Quit"), _quit, Menu.FILE, "quit", ("Ctrl+Q",))
