"""Where a project is: a file, or a database on the team's server."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlencode

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from cner_model.text import CnerError

_SERVER_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")
_SEVERAL_HOSTS = re.compile(
    r"(?P<start>[\w+]+://([^/@]*@)?)(?P<hosts>[^/?@]*,[^/?@]*)(?P<rest>[/?].*|)"
)
_HOST = re.compile(r"\[?(?P<host>.*?)]?(:(?P<port>[0-9]+))?")


@dataclass(frozen=True, slots=True, repr=False)
class Location:
    """A project's address. `path` is None for a project on a server."""

    url: URL
    path: Path | None

    @classmethod
    def parse(cls, given: "str | Path | Location") -> "Location":
        if isinstance(given, Location):
            return given
        if isinstance(given, str) and "://" in given:
            return cls(_server_url(given), None)
        path = Path(given).expanduser().resolve()
        # `mode=rw` keeps SQLite from creating a project that has been moved away.
        url = URL.create("sqlite", database=sqlite_uri(path), query={"mode": "rw", "uri": "true"})
        return cls(url, path)

    @property
    def name(self) -> str:
        return self.path.stem if self.path else self.url.database or ""

    def with_password(self) -> str:
        """Return the full address, to pass to another process. It must never be shown."""
        return str(self.path) if self.path else self.url.render_as_string(hide_password=False)

    def __repr__(self) -> str:
        """Return the address without its password, so that it is safe to show and to store."""
        if self.path:
            return str(self.path)
        url = self.url
        query = {key: value for key, value in url.query.items() if "password" not in key}
        shown = URL.create(
            "postgresql", url.username, None, url.host, url.port, url.database, query
        )
        return shown.render_as_string()


def sqlite_uri(path: Path) -> str:
    """Return the file's URI for SQLite.

    SQLite refuses a host in a URI, so the server of a Windows network path goes in the path part.
    """
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _server_url(given: str) -> URL:
    try:
        url = make_url(_with_hosts_in_query(given))
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername not in _SERVER_SCHEMES or "@" in (url.host or ""):
        # The address is left out because it may hold a password.
        raise CnerError(
            "That server address cannot be read. Write it as postgresql://USER@HOST:PORT/DATABASE. "
            "If it holds a password, write %40 for an @ in it."
        )
    return url.set(drivername="postgresql+psycopg")


def _with_hosts_in_query(given: str) -> str:
    """Rewrite libpq's `HOST:PORT,HOST:PORT` in the form that SQLAlchemy reads."""
    parts = _SEVERAL_HOSTS.fullmatch(given)
    if parts is None:
        return given
    servers = [found for one in parts["hosts"].split(",") if (found := _HOST.fullmatch(one))]
    query = {
        "host": ",".join(unquote(server["host"]) for server in servers),
        "port": ",".join(server["port"] or "" for server in servers),
    }
    joint = "&" if "?" in parts["rest"] else "?"
    return f"{parts['start']}{parts['rest']}{joint}{urlencode(query)}"
