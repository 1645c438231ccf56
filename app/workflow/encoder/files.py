"""The files that an encoder consists of, and the checks on them. None of them can hold code."""

import json
import math
from pathlib import Path

from safetensors import SafetensorError, safe_open

from cner_model.text import CnerError

CONFIG, WEIGHTS = "config.json", "model.safetensors"
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json")
SMALL_FILES = (
    CONFIG,
    *_VOCABULARIES,
    "merges.txt",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
)
ARCHITECTURES = (
    "bert",
    "camembert",
    "distilbert",
    "electra",
    "ernie",
    "mpnet",
    "roberta",
    "xlm-roberta",
)
_MAX_PARAMETERS = 400_000_000
"""At four bytes each, these leave room for training within 3 GB."""


def check_small_files(folder: Path, source: object) -> None:
    """Refuse a model that is not a text encoder. This comes before the long download."""
    try:
        architecture = json.loads((folder / CONFIG).read_bytes()).get("model_type")
    except (OSError, ValueError, AttributeError):
        raise CnerError(
            "{source} has no readable config.json, so it is not a model. Check the name or the "
            "folder.",
            source=source,
        ) from None
    if architecture not in ARCHITECTURES:
        raise CnerError(
            "{source} is a model of the type “{kind}”. Choose an encoder of one of these types: "
            "{known}.",
            source=source,
            kind=architecture,
            known=", ".join(ARCHITECTURES),
        )
    if not any((folder / name).is_file() for name in _VOCABULARIES):
        raise CnerError(
            "{source} has no tokenizer.json or vocab.txt. Choose a complete copy of the model.",
            source=source,
        )


def check_weights(folder: Path, source: object) -> None:
    if not (folder / WEIGHTS).is_file():
        raise CnerError(
            "{source} has no model.safetensors. Weights in other files, such as pytorch_model.bin, "
            "are not loaded, because a pickle can run code. Choose a model that has that file.",
            source=source,
        )
    try:
        with safe_open(folder / WEIGHTS, "numpy") as weights:
            names = weights.keys()
            parameters = sum(math.prod(weights.get_slice(name).get_shape()) for name in names)
    except SafetensorError:
        raise CnerError(
            "The model.safetensors of {source} is incomplete or damaged. Download or copy it "
            "again. A clone made without Git LFS has only a placeholder.",
            source=source,
        ) from None
    if parameters > _MAX_PARAMETERS:
        raise CnerError(
            "{source} has {count} million parameters, and would need too much memory. Choose an "
            "encoder with at most {most} million.",
            source=source,
            count=parameters // 10**6,
            most=_MAX_PARAMETERS // 10**6,
        )
