"""The `cner` command. Each subcommand parses, calls one workflow function and prints."""

import gc
import glob
import io
import sys
from collections.abc import Sequence

from cner.store.location import Location
from cner_model.text import CnerError


def run(arguments: list[str]) -> int:
    """Run a command, and return its exit status: 0 if done, 1 if refused, 2 for wrong usage."""
    opens_window = not arguments or _is_address(arguments[0])
    # The window should not wait for the parser and the other commands to load.
    if opens_window and len(arguments) < 2:
        return open_window(*arguments)
    from app.cli.parsing import run_command

    return run_command(["open", *arguments] if opens_window else arguments)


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


def open_window(project: str | None = None) -> int:
    """Show the window until it is closed, and return the exit status."""
    from app.gui.main_window.application import run_window

    try:
        return run_window(Location.parse(project) if project else None)
    except CnerError as error:
        print(error, file=sys.stderr)
        return 1


def _is_address(argument: str) -> bool:
    return argument.lower().endswith(".cner") or "://" in argument
