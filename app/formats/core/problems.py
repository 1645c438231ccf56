"""Describe what is wrong with a file, and where."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cner_model.text import CnerError, Message


@dataclass(frozen=True, slots=True)
class Problem:
    """One thing that is wrong with a file, with its place."""

    path: Path
    line: int | None
    """The line, or a table's row, counted from 1. None when the whole file is meant."""
    cause: Message

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.cause}"


class FileError(CnerError):
    """Raised for a problem that ends the reading of a file."""

    def __init__(self, path: Path, line: int | None, cause: Message) -> None:
        super().__init__(cause)
        self.problem = Problem(path, line, cause)


class FaultyFilesError(CnerError):
    """Raised when reading has ended, with every problem that the files had."""

    def __init__(self, problems: Sequence[Problem], can_skip: bool = False) -> None:
        self.problems = tuple(problems)
        self.can_skip = can_skip
        """Whether some records could be read despite the problems."""
        super().__init__(
            "Nothing was done, because of these problems ({count}):\n{problems}",
            count=len(problems),
            problems="\n".join(map(str, problems)),
        )


@contextmanager
def failing_at(path: Path, line: int | None = None) -> Iterator[None]:
    """Turn an error inside the block into a `FileError` at this place, which ends the file."""
    try:
        yield
    except FileError:
        raise
    except CnerError as error:
        raise FileError(path, line, error.message) from error
    except OSError as error:
        cause = Message(
            "It cannot be read: {reason}. Check that it is there and open in no other program.",
            reason=error.strerror or type(error).__name__,
        )
        raise FileError(path, line, cause) from error


def excerpt(value: object, longest: int = 40) -> str:
    """Shorten a value from a file, and escape what is unprintable, to quote it in a message."""
    text = str(value)
    shown = text[:longest]
    if not shown.isprintable():
        shown = "".join(one if one.isprintable() else ascii(one)[1:-1] for one in shown)
    return shown if len(text) <= longest else f"{shown}…"


class Listed(str):
    """Some values as text for a message. The window offers all of `values` as choices."""

    values: Sequence[object] = ()


def listed(values: Sequence[object], most: int = 8, longest: int = 80) -> str:
    """Join the first few values with commas, for a message."""
    shown = ", ".join(excerpt(value, longest) for value in values[:most])
    text = Listed(shown if len(values) <= most else f"{shown}, …")
    text.values = values
    return text
