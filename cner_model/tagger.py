"""The `Tagger` interface that every model implements, with its inputs and outputs.

Imports no torch.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cner_model.encoders.cache import MemoryCache, StateCache
from cner_model.text import Entity, Language, Passage, Progress, Record
from cner_model.text.sentences import split_sentences


@dataclass(frozen=True, slots=True)
class Prediction:
    """A model's output for one passage."""

    entities: tuple[Entity, ...]
    """The predicted entities, each with a confidence."""
    entropy: Sequence[float]
    """For each character, the entropy in nats of its token's marginals, or 0 outside tokens."""
    log_probability: float
    """The log probability of the best tag sequence."""


@dataclass(frozen=True, slots=True)
class StoredModel:
    """A model in the form that is saved in a project."""

    description: Mapping[str, Any]
    """The model's name, settings and tags, as values that JSON can hold."""
    weights: bytes
    """The weights and vocabularies, in the safetensors format."""


@dataclass(frozen=True, slots=True)
class TrainConfig:
    """The choice of model to train, and its settings."""

    language: Language = "zh"
    model: str = "default"
    scheme: str = "multi-label"
    seed: int = 0
    settings: Mapping[str, str] = field(default_factory=dict)
    """Overrides of the model's own settings, as typed after `--set`."""


@dataclass(frozen=True, slots=True)
class TrainData:
    """The labelled and unlabelled text that a model is trained on."""

    train: Sequence[Passage]
    dev: Sequence[Passage] = ()
    """Held-out passages, which a model may use only to choose an epoch. It may be empty."""
    unlabelled: Sequence[str] = ()
    """Sentences to pretrain embeddings on, in addition to the training ones."""
    dictionary: Mapping[str, str] = field(default_factory=dict)
    """The project's dictionary, which maps terms to labels."""
    cache: MutableMapping[str, bytes] = field(default_factory=dict)
    """A store that keeps the results of pretraining between runs, under a few fixed keys."""
    states: StateCache = field(default_factory=MemoryCache)
    """Keeps the pretrained encoder's states between runs. By default none are kept."""

    def texts(self) -> set[str]:
        """Return the distinct sentences to pretrain on."""
        return {*self.unlabelled, *(passage.text for passage in self.train)}


class Tagger(ABC):
    """A trained model that finds entities."""

    language: Language

    @abstractmethod
    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        """Return one prediction for each passage, in order, ignoring any entities that it has."""

    @abstractmethod
    def store(self) -> StoredModel:
        """Serialise the model, so that `load_tagger` can restore it."""

    def fast(self) -> "Tagger":
        """Return the model without its pretrained encoder, which is too slow for much text."""
        return self

    def with_cache(self, cache: StateCache, progress: Progress) -> "Tagger":
        """Return the model set to keep its encoder's states there, and to report on encoding."""
        return self

    def label_records(self, records: Sequence[Record]) -> list[Record]:
        """Return the records with their entities replaced by this model's predictions."""
        sentences = [split_sentences(record.text, self.language) for record in records]
        passages = [
            Passage(span.of(record.text), section=record.section_at(span.start))
            for record, spans in zip(records, sentences, strict=True)
            for span in spans
        ]
        predicted = iter(self.tag(passages))
        return [
            replace(
                record,
                entities=tuple(
                    entity.shifted(span.start)
                    for span in spans
                    for entity in next(predicted).entities
                ),
                confirmed=(),
                links=(),
                model_labelled=True,
            )
            for record, spans in zip(records, sentences, strict=True)
        ]
