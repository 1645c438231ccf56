"""Turn the database's failures into messages that a person can act on."""

import sqlite3

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from cner_model.text import CnerError
from db.location import Location


class StoreError(CnerError):
    """The project could not be read or written. The transaction changed nothing."""


class BusyError(StoreError):
    """Someone else holds the project; trying again later may work."""


class NoProjectError(StoreError):
    """The place holds nothing, or something other than a project."""


class DamagedError(StoreError):
    """The file is damaged; a backup may replace it."""


class DisconnectedError(StoreError):
    """The server is out of reach; the next transaction reconnects."""


def explain(error: DBAPIError, location: Location) -> StoreError | None:
    """None for a failure that is the program's fault rather than the surroundings'."""
    if isinstance(error.orig, sqlite3.Error):
        return _explain_file(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF, location)
    return _explain_server(error, location)


def not_a_project(location: Location) -> StoreError:
    return NoProjectError(
        "{project} is not a CNER Annotator project. Choose a project, or create a new one and "
        "import your records into it. If it was a project, restore a backup.",
        project=location,
    )


def read_only(location: Location) -> StoreError:
    return StoreError(
        "{project} cannot be written: the file or its folder is read-only or has gone. "
        "Nothing was changed. Copy the project to a folder that you can write to.",
        project=location,
    )


def _explain_file(code: int, location: Location) -> StoreError | None:
    match code:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return BusyError(
                "{project} is locked by another program or a long import. Nothing was changed. "
                "Wait for it to finish, or close it, and try again.",
                project=location,
            )
        case sqlite3.SQLITE_FULL:
            return StoreError(
                "The disk that holds {project} is full. Earlier work is safe. "
                "Free some space and repeat the last action.",
                project=location,
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return read_only(location)
        case sqlite3.SQLITE_IOERR:
            return StoreError(
                "The drive that holds {project} failed to read or write. Earlier work is safe. "
                "Check that it is connected and has free space, and repeat the last action.",
                project=location,
            )
        case sqlite3.SQLITE_CORRUPT:
            return DamagedError(
                "{project} is damaged. Restore a backup in the window, or with `cner restore`.",
                project=location,
            )
        case sqlite3.SQLITE_NOTADB:
            return not_a_project(location)
    return None


def _explain_server(error: DBAPIError, location: Location) -> StoreError | None:
    state = getattr(error.orig, "sqlstate", None) or ""
    if state == "55P03":
        return BusyError(
            "{project} is busy with someone else's long change. Nothing was changed. "
            "Try again in a moment.",
            project=location,
        )
    if state in ("42501", "25006") or state.startswith("53"):
        return StoreError(
            "The server refused to change {project}: {cause}. Nothing was changed. "
            "Ask its administrator.",
            project=location,
            cause=_first_line(error),
        )
    if isinstance(error, OperationalError | InterfaceError):
        return DisconnectedError(
            "No connection to {project}: {cause}. Confirmed work is safe. Check the network, "
            "the address and the password, and repeat the last action.",
            project=location,
            cause=_first_line(error),
        )
    return None


def _first_line(error: DBAPIError) -> str:
    # Later lines can quote row values, which may be record text.
    return str(error.orig).partition("\n")[0].rstrip(".")
