"""Gather the subcommands, and run the one that the arguments name."""

import re
from importlib import import_module
from pathlib import Path

import typer
from typer.core import TyperGroup

from cner_model.text import CnerError

_MODULES = (
    "window",
    "project",
    "importing",
    "exporting",
    "identifiers",
    "removing",
    "terminology",
    "model",
    "model_file",
    "study",
    "encoder",
    "report",
    "team",
    "maintenance",
    "experiments",
)


def build() -> typer.Typer:
    """Return the Typer application with every subcommand."""
    cner = typer.Typer(
        name="cner",
        help="Label clinical records. `cner` or `cner PROJECT` opens the window.",
        add_completion=False,
        # A traceback with local variables would print record text.
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in _MODULES:
        cner.add_typer(import_module(f"app.cli.{name}").commands)
    return cner


def run_command(arguments: list[str]) -> int:
    """Parse the arguments, run their subcommand, and return its exit status."""
    command = typer.main.get_command(build())
    assert isinstance(command, TyperGroup)
    # A mistyped command should get a usage message rather than a window.
    if arguments[0] not in command.commands and Path(arguments[0]).is_file():
        arguments = ["open", *arguments]
    try:
        command.main(arguments, prog_name="cner")
    except SystemExit as ending:
        return int(ending.code or 0)
    except CnerError as error:
        typer.echo(error, err=True)
        if options := _options_of_import_alone(str(error), command, arguments[0]):
            typer.echo(
                f"Only `cner import` takes {', '.join(options)}. Import the files into a project, "
                "export them as jsonl, and use that file here.",
                err=True,
            )
        return 1
    return 0


def _options_of_import_alone(message: str, group: TyperGroup, name: str) -> list[str]:
    """List the options for reading files that a message advises and the running command lacks."""
    importing, running = (
        {flag for option in group.commands[one].params for flag in option.opts}
        if one in group.commands
        else set()
        for one in ("import", name)
    )
    return sorted(set(re.findall(r"\((--[a-z-]+)\)", message)) & importing - running)
