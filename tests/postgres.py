"""A throwaway PostgreSQL server on loopback, and the fixtures that use it."""

import itertools
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

from app.workflow.core.project import create_project, open_project
from app.workflow.labels.presets import load_preset

_START_SECONDS = 60
_WITHOUT_DURABILITY = ("fsync=off", "full_page_writes=off", "autovacuum=off")


def server_programs():
    """Return the folder that holds the newest `initdb`, or None."""
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(found, key=lambda path: float(path.parts[-3]), default=None)
    return newest and newest.parent


class Server:
    """A server that runs inside `with`, on a free port and behind a random password."""

    def __init__(self, durable=False):
        self.password = secrets.token_hex(12)
        self._settings = () if durable else _WITHOUT_DURABILITY
        self._programs = server_programs()
        self._numbers = itertools.count()
        # The server refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="cner-postgres-"))
        (self._folder / "password").write_text(self.password)
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        options = "-U cner -A scram-sha-256 --pwfile password -E UTF8 --locale C.UTF-8 --no-sync"
        if self._run("initdb", *options.split()).wait():
            raise self._failure()
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        import psycopg

        settings = ("listen_addresses=127.0.0.1", "unix_socket_directories=", f"port={self.port}")
        self._process = self._run("postgres", *(f"--{one}" for one in settings + self._settings))
        deadline = time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                self._administrator = psycopg.connect(self.url("postgres"), autocommit=True)
                return
            except psycopg.OperationalError:
                time.sleep(0.05)
        self._process.kill()
        raise self._failure()

    def crash(self):
        """Stop at once, without a checkpoint and without telling the clients."""
        self._administrator.close()
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def url(self, database):
        return f"postgresql://cner:{self.password}@127.0.0.1:{self.port}/{database}"

    def create_database(self, template="template0", encoding=None):
        name = f"project{next(self._numbers)}"
        encoded = f"ENCODING '{encoding}' LOCALE 'C'" if encoding else ""
        self._administrator.execute(f"CREATE DATABASE {name} TEMPLATE {template} {encoded}")
        return name

    def drop_database(self, name):
        self._administrator.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def _run(self, program, *arguments):
        with (self._folder / "log").open("a") as log:
            return subprocess.Popen(
                [self._programs / program, "-D", "data", *arguments],
                cwd=self._folder,
                user=self._user,
                stdout=log,
                stderr=log,
            )

    def _failure(self):
        return RuntimeError(f"PostgreSQL did not start:\n{(self._folder / 'log').read_text()}")


@pytest.fixture(scope="session")
def postgres():
    # Wine would find Debian's server, but could not start it.
    if os.name == "nt" or server_programs() is None or find_spec("psycopg") is None:
        refuse = pytest.fail if os.environ.get("CNER_REQUIRE_POSTGRES") == "1" else pytest.skip
        refuse("needs Debian's postgresql package and the psycopg driver")
    with Server() as server:
        yield server


@pytest.fixture(scope="session")
def template_database(postgres):
    name = postgres.create_database()
    create_project(postgres.url(name), load_preset("icrc")).close()
    return name


@pytest.fixture
def bare_url(postgres):
    """The address of a database that holds nothing."""
    name = postgres.create_database()
    yield postgres.url(name)
    postgres.drop_database(name)


@pytest.fixture
def project_url(postgres, template_database):
    """The address of an empty Chinese project with the `icrc` labels."""
    name = postgres.create_database(template_database)
    yield postgres.url(name)
    postgres.drop_database(name)


@pytest.fixture
def server_project(project_url):
    with open_project(project_url) as opened:
        yield opened


@pytest.fixture(params=["file_project", "server_project"], ids=["sqlite", "postgresql"])
def project(request):
    """An empty project, on each database in turn."""
    return request.getfixturevalue(request.param)


on_sqlite_alone = pytest.mark.parametrize(
    "project", ["file_project"], indirect=True, ids=["sqlite"]
)
"""Marks a slow test of rules that are decided in Python rather than in SQL."""
