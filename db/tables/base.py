"""The columns that tables share. Times are Unix seconds; offsets are code points in a record."""

from typing import Any

from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, MetaData, Text

metadata = MetaData(
    # Named constraints can be altered by a later migration, on SQLite too.
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)


def id_column() -> Column[str]:
    return Column("id", Text, primary_key=True)


def text_column(name: str) -> Column[str]:
    """Make a text column that is empty rather than null."""
    return Column(name, Text, nullable=False, default="")


def part_of(name: str, table: str, *, primary_key: bool = False) -> Column[str]:
    """Make a foreign key whose row is deleted together with its target."""
    target = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Text, target, nullable=False, primary_key=primary_key)


def annotator_column(*, primary_key: bool = False) -> Column[str]:
    target = ForeignKey("annotators.id")
    return Column("annotator_id", Text, target, nullable=False, primary_key=primary_key)


def label_column() -> Column[str]:
    return Column("label_id", Text, ForeignKey("labels.id"), nullable=False)


def import_column() -> Column[str]:
    """Make the column for the id of the import that added the row, if one did."""
    return Column("import_id", Text)


def range_columns() -> tuple[Column[str], Column[int], Column[int]]:
    return (
        part_of("record_id", "records"),
        Column("start", Integer, nullable=False),
        Column("end", Integer, nullable=False),
    )


def annotation_columns() -> tuple[Column[Any], ...]:
    """Make the columns that the table of every annotation layer has."""
    return (
        id_column(),
        *range_columns(),
        annotator_column(),
        Column("source", Text, nullable=False),
        Column("at", Double, nullable=False),
        import_column(),
    )


def entity_columns(*names: str) -> tuple[Column[Any], ...]:
    """Make the columns by which an annotation refers to entities.

    While an entity is deleted, its column is null and `lost_ids` holds its id under the column's
    name, so that undo can attach the annotation again. The keys are checked on commit.
    """
    return (
        *(
            Column(
                name,
                Text,
                ForeignKey("entities.id", deferrable=True, initially="DEFERRED"),
                index=True,
            )
            for name in names
        ),
        Column("lost_ids", JSON(none_as_null=True)),
    )


def layer_column() -> Column[str]:
    """Make the column for the name of the annotation layer that a row is about."""
    return Column("layer", Text, nullable=False, server_default="entities")


def mention_columns() -> tuple[Column[str], Column[str]]:
    """Make the columns for the label and for the fragments, which are written as `0 2;5 7`."""
    return label_column(), Column("fragments", Text, nullable=False)
