"""The `cner` command. Each subcommand parses, calls one workflow function and prints."""

import gc
import glob
import io
import re
import sys
from collections.abc import Sequence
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


def build(modules: Sequence[str] = _MODULES) -> typer.Typer:
    """Return the Typer application with the commands of these modules."""
    cner = typer.Typer(
        name="cner",
        help="Label clinical records. `cner` or `cner PROJECT` opens the window.",
        add_completion=False,
        # A traceback with local variables would print record text.
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in modules:
        cner.add_typer(import_module(f"app.cli.{name}").commands)
    return cner


def run(arguments: list[str]) -> int:
    """Run a command, and return its exit status: 0 if done, 1 if refused, 2 for wrong usage."""
    # The window should not wait for the other commands to load.
    only_opens = not arguments or _is_address(arguments[0])
    command = typer.main.get_command(build(["window"] if only_opens else _MODULES))
    assert isinstance(command, TyperGroup)
    # A mistyped command should get a usage message rather than a window.
    if only_opens or (arguments[0] not in command.commands and Path(arguments[0]).is_file()):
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


def main() -> None:
    tune_interpreter()
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise use a code page that lacks most of Unicode.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    sys.exit(run(expand_wildcards(arguments) if sys.platform == "win32" else arguments))


def tune_interpreter() -> None:
    """Set the garbage collector and the switching of threads for the window and the commands."""
    # By default the collector scans the modules' objects again and again while they are imported.
    gc.set_threshold(30_000)
    # After each call into Qt or SQLite, a thread waits this long if another one is computing.
    sys.setswitchinterval(0.0003)


def expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """Put the matching paths in place of `*` and `?`. Windows' shells leave this to the program."""
    return [
        match
        for argument in arguments
        # A bracket is common in a file's name, and means nothing to Windows.
        for match in sorted(glob.glob(argument.replace("[", "[[]"))) or [argument]  # noqa: PTH207
    ]


def _options_of_import_alone(message: str, group: TyperGroup, name: str) -> list[str]:
    """List the options for reading files that a message advises and the running command lacks."""
    importing, running = (
        {flag for option in group.commands[one].params for flag in option.opts}
        if one in group.commands
        else set()
        for one in ("import", name)
    )
    return sorted(set(re.findall(r"\((--[a-z-]+)\)", message)) & importing - running)


def _is_address(argument: str) -> bool:
    return argument.lower().endswith(".cner") or "://" in argument
