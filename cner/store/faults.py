"""Turn the database's failures into messages that a person can act on."""

import sqlite3

from sqlalchemy.exc import DataError, DBAPIError, InterfaceError, OperationalError

from cner.store.location import Location
from cner_model.text import CnerError


class StoreError(CnerError):
    """The project could not be read or written. The transaction changed nothing."""


class BusyError(StoreError):
    """Another connection has locked the project. Trying again later may work."""


class NoProjectError(StoreError):
    """The location holds nothing, or something other than a project."""


class DamagedError(StoreError):
    """The file is damaged; a backup may replace it."""


class DisconnectedError(StoreError):
    """The server is out of reach; the next transaction reconnects."""


class UnstorableTextError(StoreError):
    """The text holds a character that the server cannot store."""


def explain(error: DBAPIError, location: Location) -> StoreError | None:
    """Return an error with a cause and a remedy, or None if the failure is a bug in the program."""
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
    if state in ("55P03", "40001", "40P01"):
        return BusyError(
            "{project} is busy with someone else's long change. Nothing was changed. "
            "Try again in a moment.",
            project=location,
        )
    if state in ("57014", "25P03", "25P04"):
        return BusyError(
            "The server stopped the action on {project}: {cause}. Nothing was changed. Try again. "
            "If it keeps happening, ask the server's administrator to raise that time limit.",
            project=location,
            cause=_first_line(error),
        )
    if state == "3F000":
        return StoreError(
            "{project} has no schema that this account can create tables in. Ask the server's "
            "administrator to create the schema that search_path names, and to grant you its use.",
            project=location,
        )
    if isinstance(error, DataError):
        return _explain_text(error, state, location)
    is_operational = isinstance(error, OperationalError | InterfaceError)
    if is_operational and (not state or state.startswith(("08", "28", "57P"))):
        return _explain_connection(error, location)
    if is_operational or state in ("42501", "25006"):
        return StoreError(
            "The server refused to change {project}: {cause}. Nothing was changed. "
            "Ask its administrator.",
            project=location,
            cause=_first_line(error),
        )
    return None


def _explain_text(error: DBAPIError, state: str, location: Location) -> StoreError | None:
    # The driver refuses a NUL in a text itself; the server refuses one in JSON.
    if "(0x00)" in _first_line(error) or (state == "22P05" and "\\u0000 " in str(error.orig)):
        return UnstorableTextError(
            "The text holds the invisible character U+0000 (NUL), which a server cannot store or "
            "search for. Nothing was changed. Remove it, or type the text instead of pasting it."
        )
    if state in ("22P05", "22021"):
        return StoreError(
            "{project} cannot store some of these characters, because its database does not use "
            "UTF8. Nothing was changed. Move the project to a UTF8 database with `cner copy`.",
            project=location,
        )
    return None


def _explain_connection(error: DBAPIError, location: Location) -> StoreError:
    if "server does not support SSL" in str(error.orig):
        return DisconnectedError(
            "The server of {project} does not offer encryption (TLS), so nothing was sent to it. "
            "Ask its administrator to turn on `ssl`. To send patient text unencrypted, add "
            "sslmode=disable to the address, after a ? or &.",
            project=location,
        )
    if "no password supplied" in str(error.orig):
        return DisconnectedError(
            "{project} needs a password. Type it in the window. For commands, put it in "
            "PostgreSQL's password file or in PGPASSWORD, where other users cannot see it.",
            project=location,
        )
    return DisconnectedError(
        "No connection to {project}: {cause}. Confirmed work is safe. Check the network, "
        "the address and the password, and repeat the last action.",
        project=location,
        cause=_first_line(error),
    )


def _first_line(error: DBAPIError) -> str:
    # Later lines can quote row values, which may be record text.
    return str(error.orig).partition("\n")[0].rstrip(".")
