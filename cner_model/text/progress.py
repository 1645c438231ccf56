"""The callback through which a long task reports its progress and can be cancelled."""

from collections.abc import Callable

from cner_model.text.errors import Message

Progress = Callable[[Message, int, int], None]
"""A callback that takes the stage, the steps done and the total steps (0 if unknown).

It raises `Cancelled` to stop the work, so call it often.
"""


class Cancelled(Exception):
    """Raised by a progress callback when the user has stopped the task."""


def no_progress(stage: Message, done: int, total: int) -> None:
    """Ignore a progress report. This is the default `Progress` callback."""
