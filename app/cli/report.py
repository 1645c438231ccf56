"""`cner report`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.shared import ProjectArgument, progress_bar
from app.workflow.core.people import default_annotator
from app.workflow.core.project import open_project

commands = typer.Typer()


@commands.command()
def report(
    project: ProjectArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.xlsx", help="The workbook to write.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace OUT.xlsx.")] = False,
    check: Annotated[
        bool, typer.Option(help="First look for likely mistakes, if labels have changed.")
    ] = True,
) -> None:
    """Write progress, statistics, scores and the review list as a workbook."""
    from app.worker.jobs.find_label_errors import find_disagreements
    from app.workflow.reports.report import write_report
    from app.workflow.reports.workbook import check_target

    check_target(out, overwrite)
    with open_project(project) as opened, progress_bar() as progress:
        if check:
            find_disagreements(opened, progress)
        with opened.read() as connection:
            lead = default_annotator(connection)
        write_report(opened, lead, out, overwrite=overwrite, progress=progress)
    typer.echo(f"Wrote {out}. It quotes the records, so keep it as confidential as they are.")
