"""Describe what a person is told about an import or export, besides its result."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.formats.core.problems import listed
from cner_model.text import Message

FEW_NAMES = 5
"""How many instances a notice names in its sentence."""


@dataclass(frozen=True, slots=True)
class Notice:
    """One kind of thing that happened, and the records, files or fields that it happened to."""

    what: Message
    """With a count, this is a sentence without its full stop, because the count follows it."""
    instances: Sequence[str] = ()
    count: int = 0
    """It may be more than the instances that are named. It is 0 for a fact that is not counted."""
    needs_attention: bool = False
    """Whether something was lost, changed or assumed that the person may not expect."""
    remedy: Message | None = None

    def statement(self, most: int = FEW_NAMES) -> Message:
        """Say what happened, with the count and the first names."""
        if not self.count:
            return self.what
        if not self.instances:
            return Message("{what} ({count:,}).", what=self.what, count=self.count)
        names = listed(self.instances, most)
        return Message("{what} ({count:,}): {names}", what=self.what, count=self.count, names=names)

    @property
    def message(self) -> Message:
        """The statement, and the remedy on a line of its own."""
        if self.remedy is None:
            return self.statement()
        return Message("{statement}\n{remedy}", statement=self.statement(), remedy=self.remedy)

    def __str__(self) -> str:
        return str(self.message)
