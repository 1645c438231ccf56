"""Copy a finished pack with its identifiers replaced."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select

from app.formats import Notice
from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.coverage import refresh_coverage
from app.workflow.core.project import Project
from app.workflow.core.purged import Fingerprint
from app.workflow.core.rows import Values, pack_fragments, rows_of, text_key, unpack_fragments
from app.workflow.identifiers.deidentifier import Deidentification, Deidentifier, Numbers
from app.workflow.identifiers.rewriting import Moves
from app.workflow.maintenance.copying import filling
from app.workflow.packs.keys import (
    SHARED_WORDS,
    WRITTEN_WORDS,
    PackKey,
    digest,
    note_deidentification,
    store_keys,
)
from app.workflow.packs.moved_rows import NewText, all_rows, copy_rewritten, moved, offsets_of
from cner.store.location import Location
from cner_model.text import Fragment, Progress
from db.bulk import insert_all
from db.tables.corpus import records, sentences
from db.tables.identifiers import identifier_scans
from db.tables.labelling import entities
from db.tables.training import predictions

_MADE_AGAIN = ("predictions", "confirmed_sentences")


def write_deidentified(
    project: Project, plain: Connection, file: Path, how: Deidentification, progress: Progress
) -> Notice:
    """Write the pack `plain` to an empty file without its identifiers, and store the keys."""
    ids = plain.scalars(select(records.c.id)).all()
    deidentifier = Deidentifier(project, ids, how.style, progress)
    with project.read() as connection:
        numbers = Numbers(connection)
    with filling(Location.parse(file)) as pack:
        keys = _PackRewriter(plain, deidentifier, numbers).copy_to(pack)
        note_deidentification(pack, how)
    deidentifier.check(file)
    PacedWriter(project).write_in_batches(keys, store_keys)
    return deidentifier.notice


class _PackRewriter:
    """Rewrites the pack `plain`, and collects the keys by which its work is merged back."""

    def __init__(self, plain: Connection, deidentifier: Deidentifier, numbers: Numbers) -> None:
        self._plain, self._deidentifier = plain, deidentifier
        edges: defaultdict[str, set[int]] = defaultdict(set)
        clinical: defaultdict[str, list[Fragment]] = defaultdict(list)
        for row in all_rows(plain):
            edges[row["record_id"]].update(offsets_of(row))
        for row in rows_of(plain, entities):
            clinical[row["record_id"]] += unpack_fragments(row["fragments"])
        self._texts: dict[str, NewText] = {}
        self._keys: dict[str, PackKey] = {}
        for row in rows_of(plain, records):
            key = row["id"]
            text, moves = deidentifier.text(key, clinical[key], edges[key])
            columns = {"name": numbers.record(key), "patient": numbers.patient(row["patient"])}
            # Nobody labels the metadata, and nobody has checked it.
            self._texts[key] = NewText(columns | {"text": text, "metadata": {}}, moves)
            self._keys[key] = PackKey(Fingerprint.of(row["text"], row["patient"]), moves)

    def copy_to(self, pack: Connection) -> list[tuple[str, PackKey]]:
        """Fill the pack, and return the keys with their ids."""
        copy_rewritten(self._plain, pack, self._row)
        insert_all(pack, predictions, dict(self._predictions()).values())
        # A scan of the pack would find the invented values.
        nothing: Values = {"model_id": "", "found": [], "from_columns": []}
        insert_all(pack, identifier_scans, ({"record_id": key} | nothing for key in self._texts))
        for record_id in self._texts:
            refresh_coverage(pack, record_id)
        return [
            (digest(record_id, self._texts[record_id].columns["text"]), key)
            for record_id, key in self._keys.items()
        ]

    def _row(self, table_name: str, original: Values) -> Values | None:
        if table_name in _MADE_AGAIN:
            return None
        row, hide = moved(table_name, original, self._texts), self._deidentifier
        match table_name:
            case "records":
                sections = [[hide.word(name), *span] for name, *span in row["sections"]]
                return row | {"sections": sections}
            case "dictionary" | "muted_terms":
                return None if hide.has_known_value(row["term"]) else row
            case "labels":
                words = {name: _each(row[name], hide.word) for name in ("guideline", "attributes")}
                return row | words | {"name": hide.mask_known(row["name"])}
            case "annotators":
                return row | {"name": hide.mask_known(row["name"])}
            case "settings" if row["id"] in ("cues", "relation_types"):
                return row | {"value": _each(row["value"], hide.mask_known)}
        return self._with_words(original, row) if row.get("record_id") in self._texts else row

    def _with_words(self, original: Values, row: Values) -> Values:
        hide, record_id = self._deidentifier, row["record_id"]
        new = {name: hide.note(row[name], record_id) for name in row.keys() & WRITTEN_WORDS}
        for name in row.keys() & SHARED_WORDS:
            is_value = name in ("attributes", "attribute_sources", "value")
            is_value &= row.get("layer") not in ("relations", "codes")
            # A rejected relation's choice is a type and offsets.
            if (name, row.get("layer")) != ("choice", "relations"):
                new[name] = _each(row[name], hide.word if is_value else hide.mask_known)
        changed = (digest(original[name], new[name]) for name in new if new[name] != row[name])
        self._keys[record_id].cells.update(changed)
        return row | new

    def _predictions(self) -> Iterator[tuple[tuple[str, int], Values]]:
        """Yield each prediction under the new text of its sentence, with its offsets moved."""
        stored = defaultdict(list)
        for row in rows_of(self._plain, predictions):
            stored[row["text_key"]].append(row)
        for sentence in rows_of(self._plain, sentences):
            columns, moves = self._texts[sentence["record_id"]]
            span = Fragment(sentence["start"], sentence["end"])
            key, own = text_key(moves.span(*span).of(columns["text"])), moves.within(span)
            for row in stored[sentence["text_key"]]:
                found = [
                    [label, pack_fragments(own.fragments(unpack_fragments(packed))), *rest]
                    for label, packed, *rest in row["entities"]
                ]
                size = span.end - span.start
                levels = {name: _moved_bytes(row[name], size, own) for name in ("doubt", "entropy")}
                yield (row["task"], key), row | levels | {"text_key": key, "entities": found}


def _moved_bytes(levels: bytes, size: int, moves: Moves) -> bytes:
    """Move a sentence's uncertainty, which ends with a byte for each of its characters."""
    if len(levels) < size:
        return levels
    result, header = bytearray(levels), len(levels) - size
    for old, new in reversed(list(zip(moves.old, moves.new, strict=True))):
        result[header + old.start : header + old.end] = bytes(new.end - new.start)
    return bytes(result)


def _each(value: Any, rewrite: Callable[[str], str]) -> Any:
    """Rewrite every string in a JSON value."""
    match value:
        case str():
            return rewrite(value)
        case list():
            return [_each(item, rewrite) for item in value]
        case dict():
            return {rewrite(key): _each(item, rewrite) for key, item in value.items()}
    return value
