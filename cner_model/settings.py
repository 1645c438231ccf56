"""Declare a model's settings as a frozen dataclass, and apply `--set KEY=VALUE` to them."""

import math
from collections.abc import Mapping
from configparser import ConfigParser
from dataclasses import Field, field, fields, replace
from typing import TYPE_CHECKING, Any, TypeVar

from cner_model.text import CnerError, Message

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Settings = TypeVar("_Settings", bound="DataclassInstance")
_Value = TypeVar("_Value")
_BOOLEANS = ConfigParser.BOOLEAN_STATES


def within(default: _Value, minimum: float, maximum: float) -> _Value:
    """Declare a numeric setting with its default and its allowed range."""
    return field(default=default, metadata={"range": (minimum, maximum)})


def one_of(default: str, *others: str) -> str:
    """Declare a setting with a fixed list of choices, of which the first is the default."""
    return field(default=default, metadata={"choices": (default, *others)})


def apply_overrides(defaults: _Settings, overrides: Mapping[str, str]) -> _Settings:
    """Return the settings with the overrides parsed and applied. A wrong one raises an error."""
    known = {setting.name: setting for setting in fields(defaults)}
    changes = {}
    for key, text in overrides.items():
        setting = known.get(key.replace("-", "_"))
        if setting is None:
            raise CnerError(
                "This model has no setting “{key}”. Its settings are: {known}.",
                key=key,
                known=", ".join(sorted(known)) or Message("none"),
            )
        changes[setting.name] = _parse(setting, type(getattr(defaults, setting.name)), text)
    return replace(defaults, **changes)


def _parse(setting: Field[Any], kind: type, text: str) -> object:
    if kind in (int, float):
        return _parse_number(setting, kind, text)
    choices = ("true", "false") if kind is bool else setting.metadata.get("choices")
    word = text.strip().lower()
    if choices is None:
        return text
    if word in (_BOOLEANS if kind is bool else choices):
        return _BOOLEANS[word] if kind is bool else word
    raise CnerError(
        "The setting {key} cannot be “{value}”. Choose one of: {choices}.",
        key=setting.name,
        value=text,
        choices=", ".join(choices),
    )


def _parse_number(setting: Field[Any], kind: type, text: str) -> object:
    minimum, maximum = setting.metadata.get("range", (0, 1_000_000))
    try:
        number = kind(text)
    except ValueError:
        number = math.nan
    if minimum <= number <= maximum:
        return number
    raise CnerError(
        "The setting {key} cannot be “{value}”. Give {kind} from {least} to {most}.",
        key=setting.name,
        value=text,
        kind=Message("a whole number") if kind is int else Message("a number"),
        least=minimum,
        most=maximum,
    )
