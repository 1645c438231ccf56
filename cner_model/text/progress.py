"""How long work reports on itself and is stopped."""

from collections.abc import Callable

from cner_model.text.errors import Message

Progress = Callable[[Message, int, int], None]
"""Called with the stage, the steps done and the steps in all (0 if unknown).

It raises `Cancelled` to stop the work, so call it often.
"""


class Cancelled(Exception):
    """The person stopped the work."""


def unwatched(stage: Message, done: int, total: int) -> None:
    """The progress of work that nobody watches."""
