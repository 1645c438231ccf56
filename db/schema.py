"""Check which version of the schema a project has, and bring it up to date."""

from sqlalchemy import Column, Connection, MetaData, PrimaryKeyConstraint, String, Table

from cner.store.database import Database
from cner.store.revisions import MIGRATIONS, check_revision, revisions_in
from db.tables import metadata

_VERSION = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def known_revisions() -> list[str]:
    return revisions_in(MIGRATIONS)


def is_outdated(database: Database) -> bool:
    """Return whether the project needs migrating.

    Raise an error if the database is not a project, or comes from a newer version.
    """
    known = known_revisions()
    return check_revision(database, known) != known[-1]


def create(connection: Connection) -> None:
    """Create the newest schema in an empty database, without running every migration."""
    metadata.create_all(connection, checkfirst=False)
    _VERSION.create(connection)
    connection.execute(_VERSION.insert(), {"version_num": known_revisions()[-1]})


def migrate(connection: Connection) -> None:
    """Apply the missing migrations within the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    from db.logged_rows import following_columns

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with following_columns(connection):
        command.upgrade(config, "head")


def upgrade(database: Database) -> None:
    """Migrate an existing project in one transaction."""
    with database.connect() as connection:
        if database.location.path:
            # A batch migration drops and recreates tables, which would cascade to their children.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.detach()
        database.lock(connection)
        migrate(connection)
        connection.commit()
