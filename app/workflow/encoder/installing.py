"""Install and remove a user's encoders. Nothing changes unless an installation is complete."""

import hashlib
import json
import shutil
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import get_args

from app.disk.atomic import atomic_file, atomic_folder, scratch_folder
from app.workflow.encoder.defaults import DEFAULT_ENCODERS
from app.workflow.encoder.files import (
    CONFIG,
    SMALL_FILES,
    WEIGHTS,
    check_small_files,
    check_weights,
)
from cner_model.encoders.installed import (
    PretrainedEncoder,
    choice_file,
    encoders_folder,
    installed_encoder,
)
from cner_model.text import CnerError, Language, Message, Progress, no_progress

_NAME_FILE = "name.txt"
"""Lets a copy of an installed encoder's folder keep its name on another PC."""
_BLOCK_BYTES = 8_000_000


def install_from_hub(
    language: Language,
    name: str | None = None,
    revision: str | None = None,
    mirror: str | None = None,
    progress: Progress = no_progress,
) -> PretrainedEncoder:
    """Download the named model, or else the language's default, and make it the language's."""
    from app.workflow.encoder.hub import HubModel

    name, expected = name or DEFAULT_ENCODERS[language].name, None
    for default in DEFAULT_ENCODERS.values():
        if default.name == name and revision in (None, default.revision):
            revision, expected = default.revision, default.checksum
    progress(Message("Connecting"), 0, 0)
    model = HubModel(name, revision, mirror)
    return _install(
        language,
        name,
        name,
        lambda file, into: model.fetch(file, into, progress),
        progress,
        expected,
    )


def install_from_folder(
    language: Language, folder: Path, progress: Progress = no_progress
) -> PretrainedEncoder:
    """Copy a model from a folder, or from the one model inside it, and make it the language's."""
    if not (folder / CONFIG).exists():
        patterns = (f"{'*/' * depth}{WEIGHTS}" for depth in (1, 2))
        inside = [file.parent for pattern in patterns for file in folder.glob(pattern)]
        folder = inside[0] if len(inside) == 1 else folder

    def copy(file: str, into: Path) -> None:
        if (folder / file).is_file():
            with (into / file).open("wb") as target:
                _read_blocks(folder / file, target.write, Message("Copying the encoder"), progress)

    named = folder / _NAME_FILE
    name = named.read_text("utf-8", "replace").strip() if named.is_file() else folder.resolve().name
    return _install(language, name, folder, copy, progress)


def remove_encoder(language: Language) -> PretrainedEncoder:
    """Remove the language's encoder and return it. Its files stay if another language uses them."""
    encoder = installed_encoder(language)
    if encoder is None:
        raise CnerError("No encoder is installed for the language {language}.", language=language)
    choice_file(language).unlink()
    _delete_unused()
    return encoder


def installed_encoders() -> dict[Language, PretrainedEncoder]:
    found = {language: installed_encoder(language) for language in get_args(Language)}
    return {language: encoder for language, encoder in found.items() if encoder}


def _install(
    language: Language,
    name: str,
    source: object,
    fetch: Callable[[str, Path], None],
    progress: Progress,
    expected_checksum: str | None = None,
) -> PretrainedEncoder:
    with scratch_folder(choice_file(language)) as scratch:
        for file in SMALL_FILES:
            fetch(file, scratch)
        check_small_files(scratch, source)
        fetch(WEIGHTS, scratch)
        check_weights(scratch, source)
        digest = hashlib.sha256()
        _read_blocks(scratch / WEIGHTS, digest.update, Message("Checking the encoder"), progress)
        checksum = digest.hexdigest()
        if expected_checksum not in (None, checksum):
            raise CnerError(
                "The weights that were downloaded are not the published ones of {name}, so they "
                "were deleted. Try again, or use another mirror.",
                name=name,
            )
        names = {default.checksum: default.name for default in DEFAULT_ENCODERS.values()}
        encoder = PretrainedEncoder(names.get(checksum, name), checksum)
        (scratch / _NAME_FILE).write_text(encoder.name, "utf-8")
        with atomic_folder(encoder.folder) as new:
            for file in (*SMALL_FILES, WEIGHTS, _NAME_FILE):
                if (scratch / file).exists():
                    (scratch / file).rename(new / file)
    with atomic_file(choice_file(language), "usual") as choice:
        choice.write_text(json.dumps(asdict(encoder)))
    _delete_unused()
    return encoder


def _read_blocks(
    file: Path, use: Callable[[bytes], object], stage: Message, progress: Progress
) -> None:
    with file.open("rb") as source:
        while block := source.read(_BLOCK_BYTES):
            use(block)
            progress(stage, source.tell(), file.stat().st_size)


def _delete_unused() -> None:
    used = {encoder.folder for encoder in installed_encoders().values()}
    for folder in encoders_folder().glob("[0-9a-f]" * 64):
        if folder not in used:
            # Windows keeps weights that a worker has open. They go at the next install or removal.
            shutil.rmtree(folder, ignore_errors=True)
