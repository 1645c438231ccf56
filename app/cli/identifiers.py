"""The `cner identifiers` command, and the options that de-identify an export or a pack."""

import json
from collections import Counter
from typing import Annotated

import typer

from app.cli.shared import JsonOption, ProjectArgument, print_json, print_lines, progress_bar
from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.project import Project, open_project
from app.workflow.identifiers.deidentifier import Deidentification
from app.workflow.identifiers.key import KeyRow, key_rows
from app.workflow.identifiers.scanning import scanned_records
from app.workflow.identifiers.stored import RecordIdentifiers
from cner_model.identifiers import Kind, Style
from cner_model.text import Message, Progress

commands = typer.Typer()

DeidentifyOption = Annotated[
    bool, typer.Option("--deidentify", help="Replace the identifiers, and number the records.")
]
StyleOption = Annotated[
    Style | None,
    typer.Option("--replace-with", help="What replaces an identifier. Default: invented."),
]
UncheckedOption = Annotated[
    bool,
    typer.Option("--unchecked", help="Also de-identify the records that no person has checked."),
]


def deidentification(wanted: bool, style: Style | None, unchecked: bool) -> Deidentification | None:
    if not wanted and (style or unchecked):
        raise typer.BadParameter("--replace-with and --unchecked need --deidentify.")
    return Deidentification(style or Style.INVENTED, unchecked) if wanted else None


def print_warning(warning: Message | None) -> None:
    if warning:
        typer.echo(f"{warning}\nTo replace them, use --deidentify.", err=True)


@commands.command()
def identifiers(
    where: ProjectArgument,
    key: Annotated[
        bool, typer.Option("--key", help="List which record each number in an export stands for.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Find names, numbers, places and dates, and list them with those that people marked."""
    with open_project(where) as project, progress_bar() as progress:
        if key:
            rows = key_rows(project)
        else:
            _learn_if_due(project, progress)
            records = list(scanned_records(project, progress))
    if key and as_json:
        print_json([row._asdict() for row in rows])
    elif key:
        print_lines("\t".join(map(str, row)) for row in (KeyRow._fields, *rows))
    elif as_json:
        listed = [
            {"record": record.name, "start": start, "end": end, "kind": kind.value}
            for record in records
            for start, end, kind in record.all
        ]
        # Indenting so many objects would take seconds.
        typer.echo(json.dumps(listed, ensure_ascii=False))
    else:
        print_lines(_counts(records))


def _learn_if_due(project: Project, progress: Progress) -> None:
    from app.workflow.identifiers.learning import is_learning_due, learn

    with project.read() as connection:
        if not is_learning_due(connection):
            return
    from cner_model.identifiers.training import train

    learn(PacedWriter(project), train, progress)


def _counts(records: list[RecordIdentifiers]) -> list[str]:
    checked = sum(record.is_checked for record in records)
    marked = Counter(one.kind for record in records for one in record.marked)
    found = Counter(one.kind for record in records for one in record.found)
    return [
        f"{'':<10}{'marked':>10}{'found':>10}",
        *(f"{kind:<10}{marked[kind]:>10,}{found[kind]:>10,}" for kind in Kind),
        f"\nRecords that a person has checked: {checked:,} of {len(records):,}.",
        "To check them, open the project and choose Project, Review identifiers.",
    ]
