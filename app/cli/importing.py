"""The `cner import` command."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from app.cli.shared import (
    ProjectArgument,
    fewer_collections,
    name_option,
    progress_bar,
    with_read_options,
)
from app.cli.summaries import print_summary
from app.formats import ReadOptions
from app.formats.core.reading import EmptyAnn
from app.workflow.core.project import open_project
from app.workflow.import_export.importing import ImportRequest, Purpose, import_files
from app.workflow.import_export.summaries import import_summary
from cner_model.text import Split

commands = typer.Typer()


@commands.command("import")
@with_read_options()
def import_(
    project: ProjectArgument,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files or folders.", readable=False)
    ],
    annotator: Annotated[str | None, name_option("--annotator", "Whose labels these are.")] = None,
    split: Annotated[Split | None, typer.Option(help="Put the records in this split.")] = None,
    purpose: Annotated[
        Purpose,
        typer.Option(
            "--as",
            help="Import labels as suggestions or identifiers, or a term list as a dictionary.",
        ),
    ] = "records",
    empty_ann: Annotated[
        EmptyAnn, typer.Option(help="Whether an empty .ann is unread text, or has no entities.")
    ] = "unread",
    include_purged: Annotated[
        bool, typer.Option("--include-purged", help="Also import records that were purged.")
    ] = False,
    *,
    reading: ReadOptions,
) -> None:
    """Add records, with any labels they have. If the import fails, nothing is added."""
    options = replace(reading, empty_ann=empty_ann)
    request = ImportRequest(paths, options, purpose, annotator, split, include_purged)
    with open_project(project) as opened, progress_bar() as progress, fewer_collections():
        report = import_files(opened, request, progress)
    print_summary(import_summary(report))
