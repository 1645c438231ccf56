"""`cner terminology add`, `list` and `remove`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.shared import (
    EncodingOption,
    JsonOption,
    ProjectArgument,
    SkipBadOption,
    name_option,
    print_json,
    print_lines,
    progress_bar,
)
from app.cli.summaries import print_summary
from app.formats import FaultyFilesError, ReadOptions, TableOptions
from app.workflow.core.people import default_annotator
from app.workflow.core.project import Project, open_project
from app.workflow.import_export.summaries import Summary
from app.workflow.terminologies.loading import add_from_file
from app.workflow.terminologies.stored import list_terminologies, remove_terminology
from cner_model.text import CnerError

commands = typer.Typer()
terminology = typer.Typer(
    help="Add, list and remove tables of codes, such as ICD-10.", no_args_is_help=True
)
commands.add_typer(terminology, name="terminology")


@terminology.command()
def add(
    project: ProjectArgument,
    path: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A workbook or CSV file of codes and names.", readable=False
        ),
    ],
    name: Annotated[str, name_option("--name", "Goes before each code, as in ICD10:R51.")],
    labels: Annotated[
        list[str], name_option("--label", "A label whose entities take these codes. Repeatable.")
    ],
    code_column: Annotated[
        str | None, name_option("--code-column", "Its heading or number. Default: detected.")
    ] = None,
    name_column: Annotated[
        str | None, name_option("--name-column", "Its heading or number. Default: detected.")
    ] = None,
    sheet: Annotated[str | None, name_option("--sheet", "The workbook's sheet to read.")] = None,
    encoding: EncodingOption = None,
    skip_bad: SkipBadOption = False,
) -> None:
    """Add a terminology, in place of any with the same name."""
    with open_project(project) as opened, progress_bar() as progress:
        options = ReadOptions(
            opened.language, encoding=encoding, skip_bad=skip_bad, table=TableOptions(sheet)
        )
        columns = code_column, name_column
        try:
            added = add_from_file(
                opened, _lead_id(opened), path, name, labels, options, columns, progress
            )
        except FaultyFilesError as error:
            if not error.can_skip:
                raise
            raise CnerError(
                "{problems}\nFix them, or skip them with --skip-bad.", problems=error.message
            ) from None
    print_summary(Summary(added.headline, added.notices, added.skipped))


@terminology.command("list")
def list_(project: ProjectArgument, as_json: JsonOption = False) -> None:
    """List the terminologies, with their sizes and labels."""
    with open_project(project) as opened, opened.read() as connection:
        found = list_terminologies(connection)
    if as_json:
        print_json([{"name": one.name, "rows": one.size, "labels": one.labels} for one in found])
    elif found:
        print_lines(f"{one.name}\t{one.size:,} rows\t{', '.join(one.labels)}" for one in found)
    else:
        typer.echo("The project has no terminology.")


@terminology.command()
def remove(project: ProjectArgument, name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Remove a terminology. Entities keep the codes that they have."""
    with open_project(project) as opened:
        remove_terminology(opened, _lead_id(opened), name)
    typer.echo(f"Removed {name}. Entities keep the codes that they have.")


def _lead_id(project: Project) -> str:
    with project.read() as connection:
        return default_annotator(connection).id
