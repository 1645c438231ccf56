"""Connect to a PostgreSQL server: encrypted, with the user's own options, and in UTF8."""

import configparser
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, create_engine, event
from sqlalchemy.exc import ArgumentError

from cner.store.faults import StoreError
from cner.store.location import Location
from cner_model.text import CnerError

# By default a pulled cable hangs the window for minutes, and holds the writers' lock for hours.
_NOTICE_DEAD_PEERS = {
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}
_ENVIRONMENT = {
    "host": "PGHOST",
    "hostaddr": "PGHOSTADDR",
    "options": "PGOPTIONS",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
    "service": "PGSERVICE",
}


def server_engine(location: Location, lock_wait: float, common: Mapping[str, Any]) -> Engine:
    if find_spec("psycopg") is None:
        raise CnerError(
            "A project on a server needs the PostgreSQL driver. "
            'In the program folder, run: pip install ".[postgres]"'
        )
    arguments = connection_arguments(location, lock_wait)
    engine = create_engine(location.url, pool_pre_ping=True, connect_args=arguments, **common)

    @event.listens_for(engine, "connect", insert=True)
    def require_utf8(connection: Any, _record: object) -> None:
        """Refuse an empty database that is not UTF8. An existing project opens, to be moved."""
        encoding = connection.info.parameter_status("server_encoding")
        if encoding == "UTF8":
            return
        (is_empty,) = connection.execute("SELECT to_regclass('confirmations') IS NULL").fetchone()
        connection.rollback()
        if is_empty:
            connection.close()
            raise StoreError(
                "The database {project} uses the encoding {encoding}, which cannot hold every "
                "character of a record. Ask the server's administrator for a database made with "
                "`createdb --encoding UTF8 --template template0`.",
                project=location,
                encoding=encoding,
            )

    return engine


def connection_arguments(location: Location, lock_wait: float) -> dict[str, Any]:
    """Return what to add to the address. What the user has chosen wins over these defaults."""
    chosen = _chosen_parameters(location)
    on_server = {f"tcp_{name.removeprefix('tcp_')}": n for name, n in _NOTICE_DEAD_PEERS.items()}
    on_server["lock_timeout"] = round(lock_wait * 1000)
    # Of two values for a setting, the server takes the later.
    options = [*(f"-c {name}={value}" for name, value in on_server.items()), chosen.get("options")]
    defaults: dict[str, Any] = {"connect_timeout": 5, **_NOTICE_DEAD_PEERS}
    # With the system's certificates, libpq's own default is the stricter `verify-full`.
    if not _stays_on_this_computer(chosen) and chosen.get("sslrootcert") != "system":
        defaults["sslmode"] = "require"
    return {name: value for name, value in defaults.items() if name not in chosen} | {
        "client_encoding": "utf8",
        "options": " ".join(filter(None, options)),
    }


def _chosen_parameters(location: Location) -> dict[str, str]:
    """Gather libpq's parameters in its order: the address, the service file, the environment."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import make_conninfo

    try:
        _, given = location.url.get_dialect()().create_connect_args(location.url)
        make_conninfo(**given)
    except (ArgumentError, ProgrammingError) as error:
        raise CnerError(
            "The address {project} cannot be used: {cause}. Check what follows its question mark.",
            project=location,
            cause=str(error).strip().rstrip("."),
        ) from None
    in_address = {name: str(value) for name, value in given.items() if value}
    in_environment = {
        name: value for name, variable in _ENVIRONMENT.items() if (value := os.getenv(variable))
    }
    service = (in_environment | in_address).get("service")
    return in_environment | (_service_parameters(service) if service else {}) | in_address


def _service_parameters(service: str) -> dict[str, str]:
    own = Path.home() / ".pg_service.conf"
    if sys.platform == "win32":
        own = Path(os.getenv("APPDATA", ""), "postgresql", own.name)
    files = [Path(os.getenv("PGSERVICEFILE") or own)]
    if folder := os.getenv("PGSYSCONFDIR"):
        files.append(Path(folder, "pg_service.conf"))
    for file in files:
        services = configparser.ConfigParser(delimiters="=", interpolation=None, strict=False)
        # libpq reports a faulty file when it connects.
        with suppress(configparser.Error, UnicodeError):
            services.read(file, encoding="utf-8")
            if services.has_section(service):
                return dict(services[service])
    # The entry may be in libpq's system-wide file, and may name any host.
    return {"hostaddr": "unknown"}


def _stays_on_this_computer(chosen: Mapping[str, str]) -> bool:
    hosts = f"{chosen.get('host', '')},{chosen.get('hostaddr', '')}"
    return all(map(_is_local, hosts.split(",")))


def _is_local(host: str) -> bool:
    if host.lower() in ("", "localhost") or host.startswith(("/", "@")):
        return True
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return False
