"""The lead's choice of what to train, and how often."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import Connection

from app.workflow.core.project import Project
from cner.store.settings import LANGUAGE, Setting
from cner_model.catalogue import check_config
from cner_model.tagger import TrainConfig
from cner_model.text import CnerError

RETRAIN_EVERY = Setting("retrain_every", 25)
_CONFIG: Setting[Mapping[str, Any]] = Setting("recipe", {})


@dataclass(frozen=True, slots=True)
class TrainingPreferences:
    """The model's configuration, and how often it is retrained."""

    config: TrainConfig
    retrain_every: int
    """Retrain after this many confirmed sentences, not counting repeats. 0 turns it off."""


def training_preferences(connection: Connection) -> TrainingPreferences:
    config = TrainConfig(**{**_CONFIG.get(connection), "language": LANGUAGE.get(connection)})
    return TrainingPreferences(config, RETRAIN_EVERY.get(connection))


def save_training_preferences(project: Project, preferences: TrainingPreferences) -> None:
    check_config(preferences.config)
    if preferences.retrain_every < 0:
        raise CnerError("Retrain after 1 or more sentences, or give 0 to retrain only on request.")
    with project.write() as connection:
        _CONFIG.set(connection, asdict(preferences.config))
        RETRAIN_EVERY.set(connection, preferences.retrain_every)


def with_overrides(
    config: TrainConfig,
    model: str | None = None,
    scheme: str | None = None,
    seed: int | None = None,
    settings: Mapping[str, str] | None = None,
) -> TrainConfig:
    """Return the config with the given values in place of its own, and check it.

    Settings belong to one model, so choosing another model drops the stored settings.
    """
    if model not in (None, config.model):
        config = replace(config, model=model, settings={})
    config = replace(
        config,
        scheme=config.scheme if scheme is None else scheme,
        seed=config.seed if seed is None else seed,
        settings={**config.settings, **(settings or {})},
    )
    check_config(config)
    return config


def parse_settings(pairs: list[str]) -> dict[str, str]:
    """Parse `KEY=VALUE` strings into a dictionary."""
    parsed = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not (key.strip() and equals):
            raise CnerError(
                "“{pair}” is not a setting. Write KEY=VALUE, like epochs=10.", pair=pair
            )
        parsed[key.strip()] = value.strip()
    return parsed
