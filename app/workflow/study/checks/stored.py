"""A check and its answers, as the project keeps them: with no text and no patient id."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import select

from app.workflow.core.project import Project
from app.workflow.study.assertions import Status
from cner.store.settings import Setting
from cner_model.text import CnerError
from db.tables.corpus import settings

EMPTY = "empty"
VALUES = (Status.PRESENT.value, Status.POSSIBLE.value, Status.ABSENT.value, EMPTY)
"""What a cell can be, in the table or by the reader's answer."""

_PREFIX = "column-check/"

Spans = Sequence[Sequence[int]]


class Stratum(StrEnum):
    """The parts of a column that are sampled separately."""

    PRESENT = "present"
    MENTIONED = "mentioned"
    """Absent or possible."""
    WITH_WORD = "with_word"
    """Empty, though the notes contain one of the concept's words."""
    WITHOUT_WORD = "without_word"


@dataclass(frozen=True, slots=True)
class SampledCell:
    """One patient of the sample."""

    records: Mapping[str, Spans]
    """Where the concept's words are, by the checksum of each of the patient's records."""
    stratum: str
    value: str
    """That of the table."""
    in_training: bool
    answer: str = ""
    is_revised: bool = False
    """Whether the answer was changed after the result had been shown."""


@dataclass(frozen=True, slots=True)
class Check:
    """A sample of one column, in the random order in which it is read."""

    id: str
    at: float
    table: str
    """The name of the table's file."""
    heading: str
    members: Sequence[str]
    """The terms and codes of a group."""
    column_checksum: str
    """It is equal only for a column with the same patients, notes and values."""
    reading: Mapping[str, Any] | None
    """The options with which outside files were read. None for the project's records."""
    sizes: Mapping[str, int]
    """How many patients each stratum has."""
    cells: Sequence[SampledCell]
    is_revealed: bool = False
    """Whether the result has been shown."""

    @property
    def answered(self) -> list[SampledCell]:
        return [cell for cell in self.cells if cell.answer]


def load_checks(project: Project) -> list[Check]:
    """Return the project's checks, newest first."""
    with project.read() as connection:
        stored = connection.scalars(
            select(settings.c.value).where(settings.c.id.startswith(_PREFIX))
        )
        return sorted(map(_check_from, stored), key=lambda check: -check.at)


def add_check(project: Project, check: Check) -> None:
    with project.write() as connection:
        _setting(check.id).set(connection, asdict(check))


def delete_check(project: Project, check_id: str) -> None:
    with project.write() as connection:
        _setting(check_id).clear(connection)


def store_answer(project: Project, check_id: str, place: int, answer: str) -> Check:
    def answered(check: Check) -> Check:
        cells = list(check.cells)
        cell = cells[place]
        is_revised = cell.is_revised or (check.is_revealed and cell.answer not in ("", answer))
        cells[place] = replace(cell, answer=answer, is_revised=is_revised)
        return replace(check, cells=cells)

    return _update(project, check_id, answered)


def reveal(project: Project, check_id: str) -> Check:
    """Note that the result has been shown, after which answers are no longer blind."""
    return _update(project, check_id, lambda check: replace(check, is_revealed=True))


def _update(project: Project, check_id: str, change: Callable[[Check], Check]) -> Check:
    with project.write() as connection:
        if not (stored := _setting(check_id).get(connection)):
            raise CnerError("Someone has deleted this check.")
        check = change(_check_from(stored))
        _setting(check_id).set(connection, asdict(check))
    return check


def _setting(check_id: str) -> Setting[dict[str, Any]]:
    return Setting(_PREFIX + check_id, {})


def _check_from(stored: dict[str, Any]) -> Check:
    fields: dict[str, Any] = {**stored, "cells": [SampledCell(**cell) for cell in stored["cells"]]}
    return Check(**fields)
