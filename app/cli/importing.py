"""`cner import`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.shared import (
    EncodingOption,
    ProjectArgument,
    SkipBadOption,
    name_option,
    print_lines,
    progress_bar,
)
from app.formats import (
    FORMATS,
    FaultyFilesError,
    ReadOptions,
    TableOptions,
)
from app.formats.reading import EmptyAnn
from app.workflow.project import open_project
from app.workflow.transfer import summaries
from app.workflow.transfer.importing import ImportRequest, Purpose, import_files
from cner_model.text import CnerError, Split

commands = typer.Typer()


@commands.command("import")
def import_(
    project: ProjectArgument,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files or folders.", readable=False)
    ],
    file_format: Annotated[
        str | None,
        typer.Option("--format", metavar="F", help=f"{', '.join(FORMATS)}. Else recognised."),
    ] = None,
    text_only: Annotated[
        bool, typer.Option("--text-only", help="Ignore the files' labels.")
    ] = False,
    annotator: Annotated[str | None, name_option("--annotator", "Whose labels these are.")] = None,
    split: Annotated[Split | None, typer.Option(help="Put the records in this split.")] = None,
    purpose: Annotated[
        Purpose,
        typer.Option(
            "--as", help="Take labels as suggestions to review, or a term list as a dictionary."
        ),
    ] = "records",
    empty_ann: Annotated[
        EmptyAnn, typer.Option(help="Whether an empty .ann is unread text, or has no entities.")
    ] = "unread",
    include_purged: Annotated[
        bool, typer.Option("--include-purged", help="Also take records that were purged.")
    ] = False,
    skip_bad: SkipBadOption = False,
    encoding: EncodingOption = None,
    sheet: Annotated[str | None, name_option("--sheet", "The workbook's sheet to read.")] = None,
    text_columns: Annotated[
        list[str] | None, name_option("--text-column", "Repeat it for named sections.")
    ] = None,
    id_column: Annotated[str | None, name_option("--id-column", "Names the records.")] = None,
    patient_column: Annotated[
        str | None, name_option("--patient-column", "Holds patient ids.")
    ] = None,
    dropped: Annotated[
        list[str] | None, name_option("--drop-column", "Is not kept as metadata.")
    ] = None,
    kept: Annotated[
        list[str] | None, name_option("--keep-column", "Is kept though it looks personal.")
    ] = None,
) -> None:
    """Add records, with any labels they have. All or nothing."""
    table = TableOptions(
        sheet,
        id_column,
        patient_column,
        tuple(text_columns or ()),
        tuple(dropped or ()),
        tuple(kept or ()),
    )
    options = ReadOptions(
        format=file_format,
        encoding=encoding,
        text_only=text_only,
        skip_bad=skip_bad,
        empty_ann=empty_ann,
        table=table,
    )
    request = ImportRequest(paths, options, purpose, annotator, split, include_purged)
    try:
        with open_project(project) as opened, progress_bar() as progress:
            report = import_files(opened, request, progress)
    except FaultyFilesError as error:
        if not error.can_skip:
            raise
        raise CnerError(
            "{problems}\nMend them, or take the rest with --skip-bad.", problems=error
        ) from None
    print_lines([summaries.import_headline(report), *summaries.import_details(report)])
    if problems := report.findings.problems:
        print_lines([f"Skipped ({len(problems)}):", *problems])
