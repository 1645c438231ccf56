"""Train, store and load the feature CRF."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Any

import numpy as np

from cner_model.crf.decode import tag_passages
from cner_model.crf.lattice import Floats, Transitions
from cner_model.crf.tagset import TagSet
from cner_model.crf.weights import CrfWeights
from cner_model.schemes import MODEL_SCHEMES, SCHEMES
from cner_model.settings import apply_overrides
from cner_model.storage import Arrays, from_json_array, json_array, pack, unpack
from cner_model.tagger import Prediction, StoredModel, Tagger, TrainConfig, TrainData
from cner_model.taggers.feature_crf.clusters import embedding_clusters
from cner_model.taggers.feature_crf.features import Hashes, TokenFeatures, templates_for
from cner_model.taggers.feature_crf.fitting import CrfSettings, fit
from cner_model.taggers.lexicon import most_common_kinds
from cner_model.text import Language, Passage, Progress, no_progress
from cner_model.text.passages import has_gaps
from cner_model.text.term_matcher import TermMatcher, term_key
from cner_model.text.tokens import TokenizedSentence

FOLDS = 10


class CrfTagger(Tagger):
    """A feature CRF. `cner_model.crf` decodes with its weights."""

    def __init__(
        self, language: Language, tagset: TagSet, features: TokenFeatures, weights: CrfWeights
    ) -> None:
        self.language = language
        self.tagset = tagset
        self._features = features
        self._weights = weights

    @classmethod
    def from_state(cls, description: Mapping[str, Any], arrays: Arrays) -> "CrfTagger":
        """Rebuild a tagger from the result of `state`."""
        language = description["language"]
        training_terms, dictionary_terms, clusters = from_json_array(arrays["vocabularies"])
        features = TokenFeatures(
            description["templates"],
            TermMatcher(training_terms, language),
            TermMatcher(dictionary_terms, language),
            clusters,
        )
        weights = CrfWeights(arrays["features"], arrays["states"], arrays["transitions"])
        tagset = TagSet(MODEL_SCHEMES[description["scheme"]], description["tags"])
        return cls(language, tagset, features, weights)

    def state(self) -> tuple[Mapping[str, Any], Arrays]:
        """Return the description and arrays to store, alone or inside a network's model."""
        features = self._features
        description = {
            "language": self.language,
            "scheme": self.tagset.scheme.name,
            "tags": list(self.tagset.tags),
            "templates": list(features.templates),
        }
        vocabularies = (
            features.training_terms.kinds,
            features.dictionary_terms.kinds,
            features.clusters,
        )
        return description, {**self._weights.arrays, "vocabularies": json_array(vocabularies)}

    def store(self) -> StoredModel:
        return pack("crf", *self.state())

    @property
    def transitions(self) -> Transitions:
        zeros = np.zeros(len(self.tagset), np.float32)
        return Transitions(zeros, self._weights.transitions, zeros)

    def emit(self, batch: Sequence[TokenizedSentence]) -> Floats:
        """Return the emission scores (steps, batch, tags)."""
        lengths = np.array([len(sentence.tokens) for sentence in batch])
        scores = np.zeros((len(batch), lengths.max(), len(self.tagset)), np.float32)
        mask = np.arange(lengths.max()) < lengths[:, None]
        scores[mask] = self._weights.emissions(self._features.extract(batch))
        return scores.transpose(1, 0, 2)

    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        return tag_passages(passages, self.language, self.tagset, self.transitions, self.emit)


def train(
    config: TrainConfig,
    train_data: TrainData,
    previous: Tagger | None = None,
    progress: Progress = no_progress,
    tagset: TagSet | None = None,
) -> CrfTagger:
    """Train a feature CRF from scratch, whatever `previous` is.

    Pass a network's `tagset` to get a CRF that can be blended with that network.
    """
    settings = apply_overrides(CrfSettings(), config.settings)
    language, scheme = config.language, SCHEMES[config.scheme]
    passages = [passage for passage in dict.fromkeys(train_data.train) if passage.text.strip()]
    sentences = [TokenizedSentence.from_text(one.text, one.section, language) for one in passages]
    labelled = [
        (sentence.text, sentence.tokens, passage.entities)
        for sentence, passage in zip(sentences, passages, strict=True)
    ]
    tagset = tagset or TagSet.from_sequences(scheme, (scheme.encode(*one).tags for one in labelled))
    paths = [[tagset.index[tag] for tag in tagset.encode(*one)] for one in labelled]
    dictionary_terms = {
        term_key(term, language): label for term, label in train_data.dictionary.items()
    }
    features = TokenFeatures(
        templates_for(language, has_gaps(passages)),
        _training_terms(passages, language),
        TermMatcher(dictionary_terms, language),
        embedding_clusters(train_data, language, settings.clusters, progress),
    )
    hashes = np.hstack(list(_held_out_features(features, passages, sentences, language)))
    weights = fit(hashes, paths, len(tagset), settings, progress)
    return CrfTagger(language, tagset, features, weights)


def settings_for(config: TrainConfig) -> dict[str, object]:
    return asdict(apply_overrides(CrfSettings(), config.settings))


def load(stored: StoredModel) -> CrfTagger:
    return CrfTagger.from_state(stored.description, unpack(stored))


def _training_terms(passages: Sequence[Passage], language: Language) -> TermMatcher:
    """Collect the labelled fragments, each with its commonest label and place in its entity."""
    kinds = most_common_kinds(
        (
            term_key(fragment.of(passage.text), language),
            f"{entity.label} {min(place, 1)}" if len(entity.fragments) > 1 else entity.label,
        )
        for passage in passages
        for entity in passage.entities
        for place, fragment in enumerate(entity.fragments)
    )
    return TermMatcher(kinds, language)


def _held_out_features(
    features: TokenFeatures,
    passages: list[Passage],
    sentences: Sequence[TokenizedSentence],
    language: Language,
) -> Iterator[Hashes]:
    """Yield the features of each fold, matching it only against the terms of the other folds.

    Otherwise every training entity would match a term, and the CRF would trust matches too much.
    """
    edges = sorted({len(passages) * fold // FOLDS for fold in range(FOLDS + 1)})
    for start, end in pairwise(edges):
        others = _training_terms(passages[:start] + passages[end:], language)
        yield replace(features, training_terms=others).extract(sentences[start:end])
