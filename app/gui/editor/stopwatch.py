"""Measure the active time spent on each sentence."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable

IDLE_SECONDS = 60.0
"""A longer pause between two keys or mouse moves is a break, and is not counted."""


class Stopwatch:
    """Adds the time between two inputs to the sentence that was current."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._seconds: dict[Hashable, float] = defaultdict(float)
        self._subject: Hashable = None
        self._last: float | None = None

    def note_activity(self) -> None:
        now = self._clock()
        if self._last is not None and now - self._last <= IDLE_SECONDS:
            self._seconds[self._subject] += now - self._last
        self._last = now

    def pause(self) -> None:
        """Stop counting until the next input."""
        self._last = None

    def switch_to(self, subject: Hashable) -> None:
        self.note_activity()
        self._subject = subject

    def seconds(self, subject: Hashable) -> float:
        return self._seconds.get(subject, 0.0)

    def reset(self, subject: Hashable) -> None:
        self._seconds.pop(subject, None)
