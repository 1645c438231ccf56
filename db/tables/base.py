"""What every table shares. Times are Unix seconds; offsets are code points into a record."""

from sqlalchemy import Column, ForeignKey, Integer, MetaData, Text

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
    """Text that is empty rather than null."""
    return Column(name, Text, nullable=False, default="")


def part_of(name: str, table: str, *, primary_key: bool = False) -> Column[str]:
    """A reference whose row goes when its target does."""
    target = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Text, target, nullable=False, primary_key=primary_key)


def annotator_column(*, primary_key: bool = False) -> Column[str]:
    target = ForeignKey("annotators.id")
    return Column("annotator_id", Text, target, nullable=False, primary_key=primary_key)


def label_column() -> Column[str]:
    return Column("label_id", Text, ForeignKey("labels.id"), nullable=False)


def import_column() -> Column[str]:
    """The import that brought the row, if one did."""
    return Column("import_id", Text)


def range_columns() -> tuple[Column[str], Column[int], Column[int]]:
    return (
        part_of("record_id", "records"),
        Column("start", Integer, nullable=False),
        Column("end", Integer, nullable=False),
    )


def mention_columns() -> tuple[Column[str], Column[str]]:
    """The label, and the fragments written as `0 2;5 7`."""
    return label_column(), Column("fragments", Text, nullable=False)
