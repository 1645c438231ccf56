"""Find out which version of the schema a project has."""

from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Connection, inspect

from cner.store.database import Database
from cner.store.faults import StoreError, not_a_project

# Found by its path, because the name `db` may belong to a user's own module.
MIGRATIONS = Path(__file__).parents[2] / "db" / "migrations"


def revisions_in(migrations: Path) -> list[str]:
    """List the revisions, oldest first, by file name: importing Alembic would slow every launch."""
    return sorted(path.name.partition("_")[0] for path in migrations.glob("versions/[0-9]*.py"))


def stored_revision(connection: Connection) -> str | None:
    """Return the schema's revision, or None if the database holds no project."""
    if not {"alembic_version", "confirmations"} <= set(inspect(connection).get_table_names()):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def check_revision(database: Database, known: Collection[str]) -> str:
    """Return the project's revision. Raise if it is not a project, or is from a newer version."""
    with database.read() as connection:
        revision = stored_revision(connection)
    if revision is None:
        raise not_a_project(database.location)
    if revision not in known:
        raise StoreError(
            "{project} was saved by a newer version of CNER Annotator, and is unchanged. "
            "Update the program to open it.",
            project=database.location,
        )
    return revision
