"""Find and hide the command-line flags that messages give in brackets, such as (--sheet).

The window shows no flag. It shows the control that does the same.
"""

import re
from collections.abc import Iterator, Mapping

from PySide6.QtCore import QCoreApplication

from app.gui.common.i18n import CONTEXT
from cner_model.text import CnerError, Message

_FLAG = re.compile(r" ?[(（](--[a-z-]+)[^)）]*[)）]")


def without_flags(text: Message | CnerError) -> str:
    """Translate a message and leave out its flags. What it quotes from a file is not touched."""
    message = text.message if isinstance(text, CnerError) else text
    values = {
        name: without_flags(value) if isinstance(value, Message | CnerError) else value
        for name, value in message.values.items()
    }
    return _FLAG.sub("", QCoreApplication.translate(CONTEXT, message.template)).format(**values)


def advised_flags(message: Message) -> Iterator[tuple[str, Mapping[str, object]]]:
    """Yield each flag that a message advises, with the values that the message quotes."""
    for flag in _FLAG.findall(message.template):
        yield flag, message.values
    for value in message.values.values():
        if isinstance(value, Message):
            yield from advised_flags(value)
