"""Write the log of unexpected errors.

The log has each error's type and traceback. It never has the error's message, which may quote a
record or a password.
"""

import contextlib
import platform
import traceback
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from cner_model.user_folder import APPLICATION, log_folder

LARGEST_LOG = 1_000_000


def log_path() -> Path:
    return log_folder() / "errors.log"


def describe_failure(error: BaseException) -> str:
    """Return the program's version and the error's tracebacks and types, without messages."""
    from importlib.metadata import version  # Slow to import, and only needed after a failure.

    setting = f"{version(APPLICATION)}, Python {platform.python_version()}, {platform.platform()}"
    lines = [f"CNER Annotator {setting}\n"]
    for link in reversed(list(_chain(error))):
        lines += traceback.format_tb(link.__traceback__)
        lines.append(f"{type(link).__module__}.{type(link).__qualname__}\n")
    return "".join(lines)


def log_failure(error: BaseException) -> Path:
    """Append the failure to the log if the disk allows, and return the log's path."""
    path = log_path()
    entry = f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z} {describe_failure(error)}\n"
    # Windows refuses the renaming while another process writes.
    with contextlib.suppress(OSError):
        if path.stat().st_size > LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(entry)
    return path


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen: set[int] = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
