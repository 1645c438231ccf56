"""Read a column whose cells list a text's entities, as JSON or as pandas writes a list."""

import ast
import json
import warnings
from dataclasses import replace
from pathlib import Path

from app.formats.core.json_files import parse
from app.formats.core.problems import excerpt
from app.formats.core.record_builder import RecordBuilder
from app.formats.json_family.entities import add_entities, are_predictions
from cner_model.text import CnerError, Record


class SpanColumn:
    """Reads the entities in one table's column of spans."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen: dict[tuple[str, int], int] = {}

    def record(self, builder: RecordBuilder, cell: str, row_id: str, number: int) -> Record:
        """Make the record with the cell's entities. An empty list may mean that it is unread."""
        entities = _listed(cell.strip() or "[]")
        if not entities:
            return builder.record(confirmed=())
        # A row for each entity, or for each annotator, would leave every copy incomplete.
        if self._seen.setdefault((row_id, hash(builder.text)), hash(cell)) != hash(cell):
            raise CnerError(
                "An earlier row has the same text with other labels. Keep one row for each record, "
                "with all of its labels."
            )
        codes = add_entities(builder, entities, None, self._path, number)
        if not codes:
            builder.entities = [replace(entity, id="") for entity in builder.entities]
        by_model = are_predictions(builder)
        record = builder.record(() if by_model else None)
        return replace(record, links=tuple(codes), model_labelled=by_model)


def _listed(cell: str) -> list[object]:
    try:
        value = parse(cell)
    except CnerError:
        value = _python_value(cell)
    if not isinstance(value, list):
        raise CnerError(
            "The labels “{value}” are not a list of entities. Mend the cell, or choose text only "
            "(--text-only).",
            value=excerpt(cell),
        )
    return value


def _python_value(cell: str) -> object:
    """Return the value of a literal, or None. Nothing in it is run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return parse(json.dumps(ast.literal_eval(cell)))
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return None
