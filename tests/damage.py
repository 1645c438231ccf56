"""Helpers that damage a project file."""

import sqlite3
from contextlib import closing


def scramble_table(path, table):
    """Overwrite the table's first page, as a failing disk might."""
    with closing(sqlite3.connect(path)) as connection:
        [(size,)] = connection.execute("PRAGMA page_size")
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xaa" * size)


def run_sql(path, statement, *values):
    """Run a statement as a database tool would, without the program's rules or foreign keys."""
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()
