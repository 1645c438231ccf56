"""The registry of models, and the functions that train or load any of them by name.

A model's module is imported only when it is used, so the window can list the models without torch.
"""

from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from safetensors import SafetensorError

from cner_model.schemes import SCHEMES
from cner_model.tagger import StoredModel, Tagger, TrainConfig, TrainData
from cner_model.text import CnerError, Message, Progress, no_progress
from cner_model.text.errors import DamagedModelError


class ModelModule(Protocol):
    """The functions of a model's module.

    The module also defines `settings_for(config)`, which returns every setting with its value,
    unless the model's `ModelSpec` names another module for that.
    """

    def train(
        self,
        config: TrainConfig,
        train_data: TrainData,
        previous: Tagger | None,
        progress: Progress,
    ) -> Tagger:
        """Train a model. It may continue from `previous`, but must not change it."""

    def load(self, stored: StoredModel) -> Tagger:
        """Restore a model from what its `Tagger.store` returned."""


@dataclass(frozen=True, slots=True)
class ModelSpec:
    """An entry of `MODELS`: a summary for users, and the module that implements the model."""

    summary: Message
    module: str
    settings_module: str = ""
    """The module that defines `settings_for`, if `module` is too slow to import for that."""

    def load_module(self) -> ModelModule:
        return cast("ModelModule", import_module(self.module))


_NETWORK = "cner_model.taggers.strong.training", "cner_model.taggers.neural.settings"

MODELS = {
    "default": ModelSpec(Message("Recommended: attention-CNN-LSTM-CRF, improved"), *_NETWORK),
    "paper": ModelSpec(Message("Attention-CNN-LSTM-CRF, as published"), *_NETWORK),
    "paper-no-cnn": ModelSpec(Message("The published network without its CNN"), *_NETWORK),
    "paper-no-attention": ModelSpec(Message("The published network without attention"), *_NETWORK),
    "lstm-crf": ModelSpec(Message("The published network without CNN and attention"), *_NETWORK),
    "rnn-ick": ModelSpec(Message("Word and character LSTMs, for Spanish and English"), *_NETWORK),
    "crf": ModelSpec(
        Message("A CRF on hand-made features; no network"), "cner_model.taggers.feature_crf.tagger"
    ),
    "vote": ModelSpec(Message("The majority of three models; slowest"), "cner_model.taggers.vote"),
    "lexicon": ModelSpec(Message("The longest known term; instant"), "cner_model.taggers.lexicon"),
}


def check_config(config: TrainConfig) -> None:
    """Raise an error if the configuration has an unknown model, scheme or setting."""
    if config.model not in MODELS:
        raise CnerError(
            "There is no model “{name}”. Choose one of: {known}.",
            name=config.model,
            known=", ".join(MODELS),
        )
    if config.scheme not in SCHEMES:
        raise CnerError(
            "There is no scheme “{name}”. Choose one of: {known}.",
            name=config.scheme,
            known=", ".join(SCHEMES),
        )
    settings_of(config)


def settings_of(config: TrainConfig) -> dict[str, object]:
    """Return every setting of the configured model with its value, without importing torch."""
    model = MODELS[config.model]
    return dict(import_module(model.settings_module or model.module).settings_for(config))


def train_tagger(
    config: TrainConfig,
    train_data: TrainData,
    previous: Tagger | None = None,
    progress: Progress = no_progress,
) -> Tagger:
    """Train the configured model.

    Training continues from `previous` if the model and configuration allow it. `previous` itself is
    never changed.
    """
    check_config(config)
    if not any(passage.text.strip() for passage in train_data.train):
        raise CnerError("There is nothing to train on yet. Confirm some sentences first.")
    return MODELS[config.model].load_module().train(config, train_data, previous, progress)


def load_tagger(stored: StoredModel) -> Tagger:
    """Load a stored model of any kind, or raise `DamagedModelError`."""
    try:
        name = stored.description["model"]
        if name == "continued":
            # It joins two models, and is not one that a person can choose to train.
            joined = cast("ModelModule", import_module("cner_model.continued.tagger"))
            return joined.load(stored)
        if name not in MODELS:
            raise DamagedModelError(
                "This version of CNER Annotator cannot load “{name}” models. Upgrade, or retrain.",
                name=name,
            )
        return MODELS[name].load_module().load(stored)
    except (LookupError, TypeError, ValueError, RuntimeError, SafetensorError) as error:
        raise DamagedModelError.create() from error
