"""The arguments and output that commands have in common."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from app.workflow.safety.network_drive import network_warning
from cner_model.text import Message, Progress
from db.location import Location


def _warn_of_network_drive(project: str) -> str:
    if (path := Location.parse(project).path) and (warning := network_warning(path)):
        typer.echo(warning, err=True)
    return project


ProjectArgument = Annotated[
    str,
    typer.Argument(
        metavar="PROJECT",
        help="A .cner file, or a PostgreSQL URL.",
        callback=_warn_of_network_drive,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]


def name_option(flag: str, text: str) -> object:
    return typer.Option(flag, metavar="NAME", help=text)


EncodingOption = Annotated[
    str | None, name_option("--encoding", "Of the files, in place of the guess: gb18030, big5...")
]
SkipBadOption = Annotated[
    bool, typer.Option("--skip-bad", help="Take what is sound, and list what is left.")
]


def print_lines(lines: Iterable[object]) -> None:
    for line in lines:
        typer.echo(str(line))


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False, indent=2))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on stderr that goes when the work ends."""
    from rich import console, progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=(stderr := console.Console(stderr=True)),
        transient=True,
        redirect_stdout=False,
        disable=not stderr.is_terminal,
    ) as bar:
        task = bar.add_task("", total=None)

        def report(stage: Message, done: int, total: int) -> None:
            bar.update(task, description=str(stage), completed=done, total=total or None)

        yield report
