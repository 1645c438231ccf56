"""The settings of the networks, and the values that define each model. Imports no torch."""

from dataclasses import asdict, dataclass, replace

from cner_model.settings import apply_overrides, one_of, within
from cner_model.tagger import TrainConfig


@dataclass(frozen=True, slots=True)
class NetworkSettings:
    """The settings that `--set` can change in a network. docs/models.md explains each.

    The defaults are those of the `paper` model. A size of 0 leaves that input out.
    """

    token_size: int = within(50, 1, 1000)
    radical_size: int = within(25, 0, 200)
    bigram_size: int = within(0, 0, 500)
    spelling_size: int = within(0, 0, 200)
    affix_size: int = within(0, 0, 200)
    context_size: int = within(0, 0, 512)
    pretrain: bool = True
    vectors: str = ""
    encoder: bool = False

    cnn: bool = True
    position_size: int = within(20, 1, 200)
    filters: int = within(32, 1, 512)
    activation: str = one_of("sigmoid", "relu")
    hidden_size: int = within(100, 1, 1000)
    peephole: bool = False
    attention: bool = True
    skip_connections: bool = False

    optimizer: str = one_of("adamw", "sgd")
    learning_rate: float = within(0.008, 1e-6, 10)
    weight_decay: float = within(0.05, 0, 1)
    epochs: int = within(30, 1, 1000)
    token_budget: int = within(0, 0, 10**9)
    warm_start: bool = True
    batch_tokens: int = within(800, 1, 20_000)
    dropout: float = within(0.5, 0, 0.95)
    token_dropout: float = within(0.0, 0, 0.95)
    swap: float = within(0.0, 0, 1)
    crf_weight: float = within(0.0, 0, 1)
    least_confidence: float = within(0.0, 0, 1)
    joiner: bool = False
    least_join_confidence: float = within(0.15, 0, 1)
    device: str = one_of("auto", "cpu", "cuda")


_PAPER = NetworkSettings()
_DEFAULT = replace(
    _PAPER,
    bigram_size=50,
    context_size=128,
    encoder=True,
    activation="relu",
    skip_connections=True,
    learning_rate=0.005,
    weight_decay=0.01,
    epochs=20,
    swap=0.3,
    token_budget=2_000_000,
    crf_weight=0.55,
    least_confidence=0.5,
    joiner=True,
    dropout=0.3,
    token_dropout=0.05,
)
_NETWORKS = {
    "default": _DEFAULT,
    "paper": _PAPER,
    "paper-no-cnn": replace(_PAPER, cnn=False),
    "paper-no-attention": replace(_PAPER, attention=False),
    "lstm-crf": replace(_PAPER, cnn=False, attention=False),
    "rnn-ick": replace(_PAPER, radical_size=0, spelling_size=25, cnn=False, attention=False),
}
_DEFAULT_FOR_WORDS = replace(
    _DEFAULT, bigram_size=0, context_size=0, spelling_size=25, affix_size=20, token_budget=1_500_000
)


def settings_for(config: TrainConfig) -> dict[str, object]:
    return asdict(network_settings(config))


def uses_encoder(config: TrainConfig) -> bool:
    """Tell whether the configured model reads a pretrained encoder's states if one is installed."""
    return config.model in _NETWORKS and network_settings(config).encoder


def without_encoder(config: TrainConfig) -> TrainConfig:
    """Return the configuration of the fast model, which uses no pretrained encoder."""
    if config.model not in _NETWORKS:
        return config
    return replace(config, settings={**config.settings, "encoder": "false"})


def uses_joiner(config: TrainConfig, settings: NetworkSettings) -> bool:
    """Tell whether a joiner finds any discontiguous entities. It replaces only `multi-label`."""
    return settings.joiner and config.scheme == "multi-label"


def network_settings(config: TrainConfig) -> NetworkSettings:
    """Return the configured model's settings, adapted to the language and then overridden."""
    settings = _NETWORKS[config.model]
    if config.language != "zh":
        settings = _DEFAULT_FOR_WORDS if settings is _DEFAULT else settings
        settings = replace(settings, radical_size=0)
    if apply_overrides(settings, config.settings).optimizer == "sgd":
        settings = replace(settings, learning_rate=0.2, weight_decay=0.0)
    if "epochs" in config.settings:
        settings = replace(settings, token_budget=0)
    return apply_overrides(settings, config.settings)
