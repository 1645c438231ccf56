"""Store messages as JSON, so that each window can show them in its own language."""

from typing import Any

from cner_model.text import Message


def message_json(message: Message) -> list[Any]:
    return [message.template, {name: _value_json(one) for name, one in message.values.items()}]


def message_from(stored: list[Any]) -> Message:
    template, values = stored
    return Message(
        template,
        **{
            name: message_from(one) if isinstance(one, list) else one
            for name, one in values.items()
        },
    )


def _value_json(value: object) -> object:
    if isinstance(value, Message):
        return message_json(value)
    return value if isinstance(value, int | float) else str(value)
