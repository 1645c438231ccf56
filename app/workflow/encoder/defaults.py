"""The encoder that is installed for each language unless another is named."""

from collections.abc import Mapping
from dataclasses import dataclass

from cner_model.text import Language


@dataclass(frozen=True, slots=True)
class DefaultEncoder:
    """A model on the hub, pinned to one revision."""

    name: str
    revision: str
    checksum: str
    """The SHA-256 of its weights, by which a mirror's copy is checked."""
    megabytes: int
    licence: str


DEFAULT_ENCODERS: Mapping[Language, DefaultEncoder] = {
    "zh": DefaultEncoder(
        "google-bert/bert-base-chinese",
        "8f23c25b06e129b6c986331a13d8d025a92cf0ea",
        "3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3",
        412,
        "Apache-2.0",
    ),
    "en": DefaultEncoder(
        "FacebookAI/roberta-base",
        "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
        500,
        "MIT",
    ),
    "es": DefaultEncoder(
        "FacebookAI/xlm-roberta-base",
        "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
        1125,
        "MIT",
    ),
}
