"""What every model offers, and what it learns from. Imports no torch."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cner_model.text import Entity, Language, Passage, Record
from cner_model.text.sentences import split_sentences


@dataclass(frozen=True, slots=True)
class Prediction:
    """A model's reading of one passage."""

    entities: tuple[Entity, ...]
    """Each with its confidence, from the marginals."""
    entropy: Sequence[float]
    """For each character, the entropy in nats of its token's marginals; 0 outside tokens."""
    log_probability: float
    """Of the best path."""


@dataclass(frozen=True, slots=True)
class StoredModel:
    description: Mapping[str, Any]
    """JSON."""
    weights: bytes
    """Safetensors."""


@dataclass(frozen=True, slots=True)
class TrainConfig:
    """What to train."""

    language: Language = "zh"
    model: str = "default"
    scheme: str = "multi-label"
    seed: int = 0
    settings: Mapping[str, str] = field(default_factory=dict)
    """Overrides of the model's own settings, as typed after `--set`."""


@dataclass(frozen=True, slots=True)
class TrainData:
    """What to train on."""

    train: Sequence[Passage]
    dev: Sequence[Passage] = ()
    """For choosing among epochs at most; it may be empty."""
    unlabelled: Sequence[str] = ()
    """Sentences for pretraining embeddings, beside the training ones."""
    dictionary: Mapping[str, str] = field(default_factory=dict)
    """Term to label."""
    cache: MutableMapping[str, bytes] = field(default_factory=dict)
    """Keeps what is pretrained between runs, under a few fixed keys."""

    def texts(self) -> set[str]:
        return {*self.unlabelled, *(passage.text for passage in self.train)}


class Tagger(ABC):
    language: Language

    @abstractmethod
    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        """One tagging for each passage, in order. Entities that they carry are ignored."""

    @abstractmethod
    def store(self) -> StoredModel: ...

    def label_records(self, records: Sequence[Record]) -> list[Record]:
        """The records with this model's entities in place of any that they carry."""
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
