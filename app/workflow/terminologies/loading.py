"""Add a terminology from a spreadsheet, and sum up what was read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.formats import Notice, Problem, ReadOptions
from app.formats.code_tables import CodeSheet, read_code_sheets
from app.formats.core.reading import ReadContext
from app.workflow.core.change import Change
from app.workflow.core.project import Project
from app.workflow.terminologies.stored import (
    add_terminology,
    check_terminology,
    list_terminologies,
)
from cner_model.text import Message, Progress, no_progress


@dataclass(frozen=True, slots=True)
class AddedTerminology:
    """What adding a terminology did, for the window or the terminal to show."""

    change: Change
    headline: Message
    notices: Sequence[Notice]
    skipped: Sequence[Problem]


def add_from_file(
    project: Project,
    annotator_id: str,
    path: Path,
    name: str,
    labels: Sequence[str],
    options: ReadOptions,
    columns: tuple[str | None, str | None] = (None, None),
    progress: Progress = no_progress,
) -> AddedTerminology:
    """Read a file and store it. `columns` names those of the codes and the names, if chosen."""
    with project.read() as connection:
        check_terminology(connection, name, labels)
    context = ReadContext(options)
    sheet, *others = read_code_sheets(path, context, progress)
    if unread := [one.name for one in others if one.code_column is not None]:
        for one in unread:
            remedy = Message("Add each as a terminology of its own, choosing its sheet (--sheet).")
            context.warn(Message("Other sheets with codes were not read"), one, remedy)
    return add_from_sheet(
        project, annotator_id, sheet.with_columns(*columns), name, labels, context
    )


def add_from_sheet(
    project: Project,
    annotator_id: str,
    sheet: CodeSheet,
    name: str,
    labels: Sequence[str],
    context: ReadContext,
) -> AddedTerminology:
    """Store the codes of a sheet that has been read."""
    rows = sheet.concepts(context)
    with project.read() as connection:
        replaces = any(one.name == name for one in list_terminologies(connection))
    change = add_terminology(project, annotator_id, name, labels, rows)
    count = len({code for code, _ in rows})
    headline = (
        Message("Replaced {name}. It now has {count:,} codes.", name=name, count=count)
        if replaces
        else Message("Added {name}, with {count:,} codes.", name=name, count=count)
    )
    findings = context.findings
    facts = map(Notice, _facts(sheet, rows, count))
    return AddedTerminology(change, headline, [*facts, *findings.notices], findings.problems)


def _facts(sheet: CodeSheet, rows: Sequence[tuple[str, str]], codes: int) -> Iterator[Message]:
    if sheet.name:
        yield Message("Sheet: {name}", name=sheet.name)
    yield Message(
        "Codes are from column “{codes}”, and names from “{names}”. The first is {code} {name}.",
        codes=sheet.headings[sheet.code_column or 0],
        names=sheet.headings[sheet.name_column or 0],
        code=rows[0][0],
        name=rows[0][1],
    )
    if len(rows) > codes:
        yield Message("Further names for the same codes: {count:,}.", count=len(rows) - codes)
