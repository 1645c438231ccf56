"""The feature CRF: CRFsuite's weights, run through our own lattice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Any

import numpy as np

from cner_model.crf.decode import Tokenized, tag_passages
from cner_model.crf.lattice import Floats, Transitions
from cner_model.crf.tagset import TagSet
from cner_model.schemes import SCHEMES
from cner_model.settings import overridden
from cner_model.storage import Arrays, from_json_array, json_array, pack, unpack
from cner_model.tagger import Prediction, StoredModel, Tagger, TrainConfig, TrainData
from cner_model.taggers.feature_crf.clusters import embedding_clusters
from cner_model.taggers.feature_crf.crfsuite import CrfSettings, Weights, fit
from cner_model.taggers.feature_crf.features import Hashes, TokenFeatures, templates_for
from cner_model.taggers.lexicon import commonest
from cner_model.taggers.terms import Terms, spelt
from cner_model.text import Language, Passage, Progress, unwatched
from cner_model.text.tokens import tokenize

FOLDS = 10


class CrfTagger(Tagger):
    def __init__(
        self, language: Language, tagset: TagSet, features: TokenFeatures, weights: Weights
    ) -> None:
        self.language = language
        self.tagset = tagset
        self._features = features
        self._weights = weights

    @classmethod
    def from_state(cls, described: Mapping[str, Any], arrays: Arrays) -> "CrfTagger":
        language = described["language"]
        learnt, listed, clusters = from_json_array(arrays["vocabularies"])
        features = TokenFeatures(
            described["templates"], Terms(learnt, language), Terms(listed, language), clusters
        )
        weights = Weights(arrays["features"], arrays["states"], arrays["transitions"])
        tagset = TagSet(SCHEMES[described["scheme"]], described["tags"])
        return cls(language, tagset, features, weights)

    def state(self) -> tuple[Mapping[str, Any], Arrays]:
        features = self._features
        described = {
            "language": self.language,
            "scheme": self.tagset.scheme.name,
            "tags": list(self.tagset.tags),
            "templates": list(features.templates),
        }
        vocabularies = features.learnt.kinds, features.listed.kinds, features.clusters
        return described, {**vars(self._weights), "vocabularies": json_array(vocabularies)}

    def store(self) -> StoredModel:
        return pack("crf", *self.state())

    @property
    def transitions(self) -> Transitions:
        no_preference = np.zeros(len(self.tagset), np.float32)
        return Transitions(no_preference, self._weights.transitions, no_preference)

    def emit(self, batch: Sequence[Tokenized]) -> Floats:
        """(steps, batch, tags)"""
        lengths = np.array([len(sentence.tokens) for sentence in batch])
        scores = np.zeros((len(batch), lengths.max(), len(self.tagset)), np.float32)
        inside = np.arange(lengths.max()) < lengths[:, None]
        scores[inside] = self._weights.emissions(self._features.of(batch))
        return scores.transpose(1, 0, 2)

    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        return tag_passages(passages, self.language, self.tagset, self.transitions, self.emit)


def train(
    config: TrainConfig,
    train_data: TrainData,
    previous: Tagger | None = None,
    progress: Progress = unwatched,
    tagset: TagSet | None = None,
) -> CrfTagger:
    """Always from the start: CRFsuite cannot continue from a previous model."""
    settings = overridden(CrfSettings(), config.settings)
    language, scheme = config.language, SCHEMES[config.scheme]
    passages = [passage for passage in dict.fromkeys(train_data.train) if passage.text.strip()]
    sentences = [Tokenized(one.text, one.section, tokenize(one.text, language)) for one in passages]
    labelled = [
        (sentence.text, sentence.tokens, passage.entities)
        for sentence, passage in zip(sentences, passages, strict=True)
    ]
    tagset = tagset or TagSet.commonest(scheme, (scheme.encode(*one).tags for one in labelled))
    paths = [[tagset.index[tag] for tag in tagset.encode(*one)] for one in labelled]
    listed = {spelt(term, language): label for term, label in train_data.dictionary.items()}
    has_gaps = any(len(entity.fragments) > 1 for one in passages for entity in one.entities)
    features = TokenFeatures(
        templates_for(language, has_gaps),
        _learnt(passages, language),
        Terms(listed, language),
        embedding_clusters(train_data, language, settings.clusters, progress),
    )
    hashes = np.hstack(list(_held_out_features(features, passages, sentences, language)))
    weights = fit(hashes, paths, len(tagset), settings, progress)
    return CrfTagger(language, tagset, features, weights)


def settings_for(config: TrainConfig) -> dict[str, object]:
    return asdict(overridden(CrfSettings(), config.settings))


def load(stored: StoredModel) -> CrfTagger:
    return CrfTagger.from_state(stored.description, unpack(stored))


def _learnt(passages: Sequence[Passage], language: Language) -> Terms:
    """The labelled fragments, each with its usual label and place in its entity."""
    kinds = commonest(
        (
            spelt(fragment.of(passage.text), language),
            f"{entity.label} {min(place, 1)}" if len(entity.fragments) > 1 else entity.label,
        )
        for passage in passages
        for entity in passage.entities
        for place, fragment in enumerate(entity.fragments)
    )
    return Terms(kinds, language)


def _held_out_features(
    features: TokenFeatures,
    passages: list[Passage],
    sentences: Sequence[Tokenized],
    language: Language,
) -> Iterator[Hashes]:
    """A sentence is matched against the terms of other sentences only, as a new one will be."""
    edges = sorted({len(passages) * fold // FOLDS for fold in range(FOLDS + 1)})
    for start, end in pairwise(edges):
        others = _learnt(passages[:start] + passages[end:], language)
        yield replace(features, learnt=others).of(sentences[start:end])
