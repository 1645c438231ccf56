"""`cner backup`, `cner restore` and `cner check`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.shared import ProjectArgument, progress_bar
from app.workflow.core.project import open_project
from cner_model.text import CnerError

commands = typer.Typer()


@commands.command()
def backup(
    project: ProjectArgument,
    out: Annotated[
        Path | None,
        typer.Argument(help="A new file, or a folder. By default, PROJECT.backups."),
    ] = None,
) -> None:
    """Copy a project safely, even while it is open."""
    from app.workflow.maintenance.backup_commands import take_backup

    with progress_bar() as progress:
        made = take_backup(project, out, progress)
    typer.echo(f"Backed up to {made}")


@commands.command()
def restore(
    project: ProjectArgument,
    backup: Annotated[
        Path | None, typer.Argument(help="By default, the newest undamaged one in PROJECT.backups.")
    ] = None,
) -> None:
    """Replace a project with a backup. The replaced project is kept as another backup."""
    from app.workflow.maintenance.backup_commands import restore_backup

    with progress_bar() as progress:
        restored = restore_backup(project, backup, progress)
    typer.echo(restored)


@commands.command()
def check(project: ProjectArgument) -> None:
    """Check a project for damage."""
    from app.workflow.maintenance.checking import diagnose

    with open_project(project) as opened, progress_bar() as progress:
        found = diagnose(opened, progress)
    for line in filter(None, (*found.problems, found.advice)):
        typer.echo(line, err=True)
    if found.problems:
        raise CnerError("{project} did not pass the check.", project=opened.location)
    typer.echo(f"{opened.location} is sound.")
