"""Convert and compare one record's annotations of all layers together."""

from collections.abc import Hashable, Iterable, Iterator, Mapping

from app.workflow.core.layers import Layer
from app.workflow.core.rows import Values
from cner_model.text import Record

LayerRow = tuple[Layer, Values]

_DEEPEST_TARGET = 3


def rows_from_record(record: Record, layers: Iterable[Layer]) -> list[LayerRow]:
    """Return the record's annotations as rows. One that fits several layers goes to the first."""
    found: list[LayerRow] = []
    for layer in layers:
        seen = {row["id"] for _, row in found} - {""}
        found += [(layer, row) for row in layer.from_record(record) if row["id"] not in seen]
    return found


def record_with_rows(record: Record, rows: Iterable[LayerRow]) -> Record:
    """Return the record with the annotations in these rows added."""
    by_layer: dict[Layer, list[Values]] = {}
    for layer, row in rows:
        by_layer.setdefault(layer, []).append(row)
    for layer, of_layer in by_layer.items():
        record = layer.to_record(record, of_layer)
    return record


def with_ranges(rows: Iterable[LayerRow], targets: Mapping[str, Values]) -> Iterator[LayerRow]:
    """Give each row the range that spans its targets, which may be earlier rows."""
    known = dict(targets)
    for layer, row in rows:
        if found := [known[one] for one in layer.targets(row) if one in known]:
            start, end = min(one["start"] for one in found), max(one["end"] for one in found)
            known[row["id"]] = row | {"start": start, "end": end}
        else:
            # A link whose targets all come after it is kept with the first sentence.
            known[row["id"]] = {"start": 0, "end": 1} | row
        yield layer, known[row["id"]]


def comparison_keys(
    rows: Iterable[LayerRow], text: str, entity_keys: Mapping[str, Hashable]
) -> dict[str, Hashable]:
    """Return each row's comparison key by its id. An unknown target has its id as its key."""
    by_id = {row["id"]: (layer, row) for layer, row in rows}

    def key(row_id: str, depth: int = 0) -> Hashable:
        if row_id not in by_id:
            return entity_keys.get(row_id, row_id)
        layer, row = by_id[row_id]
        # Events may refer to each other in a circle.
        own = depth < _DEEPEST_TARGET and layer.key(row, text, lambda to: key(to, depth + 1))
        return layer.name, own

    return {row_id: key(row_id) for row_id in by_id}
