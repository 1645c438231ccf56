"""The Team menu's commands. A person who works alone sees only the first."""

from collections.abc import Callable
from importlib import import_module

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from app.workflow.core.people import people
from cner_model.text import Message


def _has_team(context: WindowContext) -> bool:
    with context.session.project.read() as connection:
        return len(people(connection)) > 1


def _is_on_server(context: WindowContext) -> bool:
    return context.session.project.location.path is None


def _command(
    path: str,
    title: Message,
    group: str,
    key: str = "",
    available: Callable[[WindowContext], bool] | None = _has_team,
) -> Command[WindowContext]:
    """Make a Team command whose module is imported on first use, which keeps the launch quick.

    `path` names a function below `app.gui`. The function's name is the command's id.
    """
    module, _, function = path.rpartition(".")

    def run(context: WindowContext) -> None:
        getattr(import_module(f"app.gui.{module}"), function)(context)

    return Command(function, title, run, Menu.TEAM, group, (*key.split(),), True, None, available)


COMMANDS = (
    _command("team.people.show_team", Message("People and assignments…"), "people", "Ctrl+T", None),
    _command("team.agreement.show_agreement", Message("Agreement…"), "versions"),
    _command("adjudication.window.show_disputes", Message("Adjudicate…"), "versions", "Ctrl+J"),
    _command("team.packs.write_packs", Message("Write packs…"), "packs"),
    _command("team.packs.merge", Message("Merge packs…"), "packs"),
    _command("team.packs.refresh", Message("Refresh packs…"), "packs"),
    _command(
        "team.copying.copy_to_server",
        Message("Copy to a server…"),
        "copies",
        available=lambda context: not _is_on_server(context) and _has_team(context),
    ),
    _command(
        "team.copying.copy_to_file", Message("Copy to a file…"), "copies", available=_is_on_server
    ),
)
