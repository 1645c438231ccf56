"""`cner predict` and `cner table`, which take a project or a model file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from app.cli.shared import name_option, progress_bar, with_read_options
from app.cli.summaries import print_summary
from app.formats import WRITABLE, ReadOptions, WriteOptions
from app.workflow.core.project import Project, open_project
from cner.store.model_file import read_models
from cner_model.model_file import ModelFile, is_model_file
from cner_model.text import CnerError

commands = typer.Typer()

SourceArgument = Annotated[
    str,
    typer.Argument(
        metavar="PROJECT_OR_MODEL", help="A .cner file, a PostgreSQL URL, or a .cnermodel file."
    ),
]
FastOption = Annotated[
    bool, typer.Option("--fast", help="Leave out the pretrained encoder, for large inputs.")
]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace an earlier OUT.")]


@commands.command()
@with_read_options(format_flag="--input-format", leave_out=("text_only", "skip_bad"))
def predict(
    source: SourceArgument,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files or folders.", readable=False)
    ],
    out: Annotated[
        Path,
        typer.Option(
            "--out", metavar="OUT", help="A folder; a file for jsonl and xlsx.", readable=False
        ),
    ],
    file_format: Annotated[
        str,
        typer.Option("--format", metavar="F", help=f"The format to write: {', '.join(WRITABLE)}."),
    ] = "brat",
    overwrite: OverwriteOption = False,
    fast: FastOption = False,
    keep_entities: Annotated[
        bool,
        typer.Option(
            "--keep-entities", help="Predict the other layers on the files' own entities."
        ),
    ] = False,
    *,
    reading: ReadOptions,
) -> None:
    """Label files in every layer. A project is left as it is, and a stopped run resumes."""
    from app.workflow.prediction.files import predict_files
    from app.workflow.prediction.run import Models

    with _opened(source, needs_entities=not keep_entities) as (_, file):
        models = Models(file, fast, may_load_here=True)
    writing = WriteOptions(file_format, overwrite=overwrite)
    with progress_bar() as progress:
        summary = predict_files(
            models, paths, out, reading, writing, progress, keep_entities=keep_entities
        )
    print_summary(summary)


@commands.command()
@with_read_options(
    format_flag="--input-format",
    leave_out=("text_only", "skip_bad", "tag_columns", "labelled_by", "offsets"),
)
def table(
    source: SourceArgument,
    out: Annotated[
        Path, typer.Option("--out", metavar="OUT", help="An .xlsx or .csv file.", readable=False)
    ],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH...]", help="The notes. Default: the project's records.", readable=False
        ),
    ] = None,
    groups: Annotated[
        list[str] | None,
        typer.Option(
            "--group",
            metavar="NAME=A,B",
            help="One column for several terms or codes, in which * is any text. Repeatable.",
        ),
    ] = None,
    labels: Annotated[
        list[str] | None, name_option("--label", "Cover only this label. Repeatable.")
    ] = None,
    least: Annotated[
        int,
        typer.Option(
            "--min-patients", metavar="N", min=1, help="Leave out the columns of rarer concepts."
        ),
    ] = 1,
    overwrite: OverwriteOption = False,
    fast: FastOption = False,
    *,
    reading: ReadOptions,
) -> None:
    """Write a row for each patient and a column for each concept, with the evidence."""
    from app.workflow.prediction.run import Models
    from app.workflow.study.writing import TableRequest, write_table

    named = dict(map(_group, groups or ()))
    request = TableRequest(out, paths or (), reading, named, labels or (), least, overwrite)
    with _opened(source, needs_entities=bool(paths)) as (project, file), progress_bar() as progress:
        written = write_table(project, Models(file, fast, may_load_here=True), request, progress)
    print_summary(written.summary)


@contextmanager
def _opened(source: str, needs_entities: bool) -> Iterator[tuple[Project | None, ModelFile]]:
    if is_model_file(source):
        yield None, ModelFile.read(Path(source))
        return
    with open_project(source) as project:
        yield project, read_models(project, needs_entities)


def _group(given: str) -> tuple[str, list[str]]:
    from app.workflow.study.groups import split_members

    name, _, listed = (part.strip() for part in given.partition("="))
    members = split_members(listed)
    if not (name and members):
        raise CnerError("“{given}” is not a group. Write it as NAME=TERM,CODE.", given=given)
    return name, members
