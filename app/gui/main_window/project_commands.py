"""Moving to another project, from the File menu."""

from typing import TYPE_CHECKING

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from cner_model.text import Message

if TYPE_CHECKING:
    from app.gui.main_window.launcher import Launcher


def launcher() -> "Launcher":
    # The launcher imports the main window, which imports this table.
    from app.gui.main_window.launcher import running_launcher

    return running_launcher()


COMMANDS: list[Command[WindowContext]] = [
    Command(
        "new_project",
        Message("New project…"),
        lambda _: launcher().create_project(),
        Menu.FILE,
        "project",
        keys=("Ctrl+N",),
    ),
    Command(
        "open_project",
        Message("Open a project or pack…"),
        lambda _: launcher().choose_file(),
        Menu.FILE,
        "project",
        keys=("Ctrl+O",),
    ),
    Command(
        "connect",
        Message("Connect to a server…"),
        lambda _: launcher().choose_server(),
        Menu.FILE,
        "project",
    ),
    Command(
        "close_project",
        Message("Close the project"),
        lambda _: launcher().show_welcome(),
        Menu.FILE,
        "project",
    ),
]
