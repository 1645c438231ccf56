"""Which version of the schema a project has, and bringing it up to date."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from db.database import Database
from db.logged_rows import following_columns

MIGRATIONS = Path(__file__).parent / "migrations"


def known_revisions() -> list[str]:
    """Oldest first. Read from file names, because importing Alembic would slow every launch."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def stored_revision(connection: Connection) -> str | None:
    """None for a database that holds no project."""
    if not {"alembic_version", "confirmations"} <= set(inspect(connection).get_table_names()):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def migrate(connection: Connection) -> None:
    """Apply the missing migrations within the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with following_columns(connection):
        command.upgrade(config, "head")


def upgrade(database: Database) -> None:
    """Migrate a project that holds data, all or nothing."""
    with database.connect() as connection:
        if database.location.path:
            # A batch migration drops and recreates tables, which would cascade to their children.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.detach()
        database.lock(connection)
        migrate(connection)
        connection.commit()
