"""`cner`, `cner PROJECT` and `cner demo`."""

from typing import Annotated

import typer

from app import cli

commands = typer.Typer()


@commands.command("open", hidden=True)
def open_window(project: Annotated[str | None, typer.Argument()] = None) -> None:
    """Open the window."""
    raise typer.Exit(cli.open_window(project))


@commands.command()
def demo() -> None:
    """Open a project of fictional records, and train a model on it."""
    from app.gui.main_window.application import run_window

    raise typer.Exit(run_window(demo=True))
