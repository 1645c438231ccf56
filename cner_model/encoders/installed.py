"""Find the encoders that this user has installed. Imports no torch or numpy."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cner_model.text import Language, Message
from cner_model.user_folder import data_folder

DESCRIPTION_KEY = "encoder"
"""The key under which a stored model's description names the encoder that it was trained with."""


@dataclass(frozen=True, slots=True)
class PretrainedEncoder:
    """The identity of an encoder. Its files may or may not be on this PC."""

    name: str
    checksum: str
    """A hash of its files, which is the same whether they came from a hub or from a folder."""

    @property
    def folder(self) -> Path:
        return encoders_folder() / self.checksum

    @property
    def is_installed(self) -> bool:
        return self.folder.is_dir()

    @property
    def missing_message(self) -> Message:
        return Message(
            "The model was trained with the encoder {name}, which is not installed on this PC. It "
            "works without it, but is less accurate. Install it with Project > Pretrained encoder, "
            "or with `cner encoder install`.",
            name=self.name,
        )

    @property
    def bytes_on_disk(self) -> int:
        return sum(file.stat().st_size for file in self.folder.iterdir())


def encoders_folder() -> Path:
    return data_folder() / "encoders"


def choice_file(language: Language) -> Path:
    """Return the file that names the language's encoder. Two languages may share one."""
    return encoders_folder() / f"{language}.json"


def installed_encoder(language: Language) -> PretrainedEncoder | None:
    """Return the language's encoder, or None if it has none or its files have been deleted."""
    try:
        encoder = PretrainedEncoder(**json.loads(choice_file(language).read_bytes()))
    except (OSError, TypeError, ValueError):
        return None
    return encoder if encoder.is_installed else None


def encoder_in(description: Mapping[str, Any]) -> PretrainedEncoder | None:
    """Return the encoder that a stored model was trained with, if any."""
    named = description.get(DESCRIPTION_KEY)
    return PretrainedEncoder(named["name"], named["checksum"]) if named else None
