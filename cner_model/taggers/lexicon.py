"""The `lexicon` model, which tags the longest matches of the terms labelled so far."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass

from cner_model.settings import apply_overrides
from cner_model.storage import from_json_array, json_array, pack, unpack
from cner_model.tagger import Prediction, StoredModel, Tagger, TrainConfig, TrainData
from cner_model.text import Entity, Fragment, Language, Message, Passage, Progress, no_progress
from cner_model.text.term_matcher import TermMatcher, term_key
from cner_model.text.tokens import tokenize


class LexiconTagger(Tagger):
    """Tags known terms. A term's confidence is its smoothed precision on the training set."""

    def __init__(self, language: Language, entries: Mapping[str, tuple[str, float]]) -> None:
        self.language = language
        self._entries = entries
        self._terms = TermMatcher({term: label for term, (label, _) in entries.items()}, language)

    def store(self) -> StoredModel:
        terms = json_array(self._entries)
        return pack("lexicon", {"language": self.language}, {"terms": terms})

    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        return [self._tag(passage.text) for passage in passages]

    def _tag(self, text: str) -> Prediction:
        entities, entropy, log_probability = [], [0.0] * len(text), 0.0
        for term, entity in _matches(self._terms, text, self.language):
            _, precision = self._entries[term]
            term_entropy = -sum(side * math.log(side) for side in (precision, 1 - precision))
            entropy[entity.start : entity.end] = [term_entropy] * (entity.end - entity.start)
            log_probability += math.log(max(precision, 1 - precision))
            if precision >= 0.5:
                entities.append(Entity(entity.label, entity.fragments, confidence=precision))
        return Prediction(tuple(entities), entropy, log_probability)


@dataclass(frozen=True, slots=True)
class _NoSettings:
    pass


def settings_for(config: TrainConfig) -> dict[str, object]:
    return asdict(apply_overrides(_NoSettings(), config.settings))


def train(
    config: TrainConfig,
    train_data: TrainData,
    previous: Tagger | None = None,
    progress: Progress = no_progress,
) -> LexiconTagger:
    """Collect the contiguous entities and dictionary terms, and measure each one's precision."""
    settings_for(config)
    language, passages = config.language, list(dict.fromkeys(train_data.train))
    dictionary_terms = {
        term_key(term, language): label for term, label in train_data.dictionary.items()
    }
    labels = dictionary_terms | most_common_kinds(
        (term_key(entity.extent.of(passage.text), language), entity.label)
        for passage in passages
        for entity in passage.entities
        if len(entity.fragments) == 1
    )
    terms = TermMatcher(labels, language)
    # Being in the dictionary counts as one correct match.
    matched, correct = Counter(dictionary_terms.keys()), Counter(dictionary_terms.keys())
    for done, passage in enumerate(passages):
        if done % 1000 == 0:
            progress(Message("Collecting terms"), done, len(passages))
        gold = {entity.mention(passage.text) for entity in passage.entities}
        for term, entity in _matches(terms, passage.text, language):
            matched[term] += 1
            correct[term] += entity.mention(passage.text) in gold
    return LexiconTagger(
        language,
        {
            term: (label, (correct[term] + 1) / (matched[term] + 2))
            for term, label in labels.items()
        },
    )


def load(stored: StoredModel) -> LexiconTagger:
    return LexiconTagger(stored.description["language"], from_json_array(unpack(stored)["terms"]))


def most_common_kinds(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Map each term to the kind that it is most often paired with."""
    return dict(pair for pair, _ in reversed(Counter(pairs).most_common()))


def _matches(terms: TermMatcher, text: str, language: Language) -> list[tuple[str, Entity]]:
    tokens = tokenize(text, language)
    return [
        (term, Entity(terms.kinds[term], (Fragment(tokens[first].start, tokens[after - 1].end),)))
        for term, first, after in terms.find(text, tokens)
    ]
