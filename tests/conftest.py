import gc
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from app import cli
from app.workflow.core.project import create_project, open_project
from app.workflow.labels.presets import load_preset

pytest_plugins = ["tests.compiled_sql", "tests.postgres"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # Offscreen, Qt finds no font on Windows, and lays text out far too wide.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
# Tests run side by side, and threads that spin for a core would slow them all.
os.environ.setdefault("OMP_NUM_THREADS", "1")
gc.set_threshold(30_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Keep the garbage collector from scanning every imported module between tests."""
    gc.freeze()


@pytest.fixture(autouse=True)
def own_home(monkeypatch, tmp_path_factory):
    """Keep the demo, the log and the preferences out of the developer's folders."""
    monkeypatch.setenv("CNER_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def corpora():
    folder = Path(__file__).parents[2] / "shared" / "corpora"
    if not folder.is_dir():
        pytest.skip("the evaluation corpora are not in ../shared/corpora")
    return folder


@pytest.fixture
def project_file(tmp_path, empty_project):
    """The path of an empty Chinese project with the `icrc` labels."""
    return shutil.copy(empty_project, tmp_path / "project.cner")


@pytest.fixture(scope="session")
def empty_project(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "empty.cner"
    create_project(path, load_preset("icrc")).close()
    return path


@pytest.fixture
def file_project(project_file):
    with open_project(project_file) as opened:
        yield opened


@pytest.fixture
def cner(capsys):
    """A function that runs a command in this process. Its result has `status`, `out` and `err`."""

    def run_command(*arguments):
        capsys.readouterr()
        status = cli.run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run_command
