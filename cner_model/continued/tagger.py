"""Find entities by a weighted vote of the starting model and the project's own."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from cner_model.calibration import Calibration
from cner_model.catalogue import load_tagger
from cner_model.continued.shares import Background
from cner_model.continued.storage import pack_both, unpack_both
from cner_model.encoders.cache import StateCache
from cner_model.encoders.installed import DESCRIPTION_KEY
from cner_model.serving import CalibratedTagger
from cner_model.storage import from_json_array, json_array
from cner_model.tagger import Prediction, StoredModel, Tagger
from cner_model.text import Entity, Language, Mention, Message, Passage, Progress
from cner_model.text.records import in_reading_order
from cner_model.text.scoring import Counts
from cner_model.text.term_matcher import term_key

_AGAINST = 0.7
"""A model votes for an entity with its confidence, and against one that it lacks with this."""
_UNPREDICTED = 0.25
"""The confidence that stands for a model which did not predict the entity."""
_LEAST_CORRECTIONS = 2
"""One correction of a term may be a slip, or hold only in its sentence."""
_ENOUGH_SHARE = 0.9
"""With this share of every label, the project's own model is used alone."""
_PASSAGES_AT_ONCE = 500

Term = tuple[str, str]
"""A label, and the text of an entity."""


@dataclass(eq=False)
class ContinuedTagger(Tagger):
    """Keeps the entities that win a vote, in which each model counts as much as it has seen."""

    start: CalibratedTagger
    """It gives the project's label ids."""
    own: Tagger | None
    shares: Mapping[str, float] = field(default_factory=dict)
    """The own model's share of the vote for each label. It decides alone on any other."""
    corrections: Mapping[Term, float] = field(default_factory=dict)
    """Its larger share for the terms that the starting model got wrong in this project."""

    def __post_init__(self) -> None:
        self.language = self.start.language

    def fast(self) -> "ContinuedTagger":
        return replace(self, start=self.start.fast(), own=self.own.fast() if self.own else None)

    def with_cache(self, cache: StateCache, progress: Progress) -> "ContinuedTagger":
        own = self.own.with_cache(cache, progress) if self.own else None
        return replace(self, start=self.start.with_cache(cache, progress), own=own)

    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        of_start = self.start.tag(passages)
        if self.own is None:
            return of_start
        return list(map(self._joined, passages, of_start, self.own.tag(passages)))

    def store(self) -> StoredModel:
        start, own = self.start, self.own.store() if self.own else None
        both = (start.store(), start.calibration, start.label_ids)
        return store_continued(*both, own, self.shares, self.corrections)

    def _joined(self, passage: Passage, start: Prediction, own: Prediction) -> Prediction:
        share = fmean(self.shares.values() or [1.0])
        return Prediction(
            self._vote(passage.text, start.entities, own.entities),
            [a + share * (b - a) for a, b in zip(start.entropy, own.entropy, strict=True)],
            start.log_probability + share * (own.log_probability - start.log_probability),
        )

    def _vote(
        self, text: str, of_start: Sequence[Entity], of_own: Sequence[Entity]
    ) -> tuple[Entity, ...]:
        start, own = (
            {one: one.confidence or 0.0 for one in entities} for entities in (of_start, of_own)
        )
        votes = {}
        for entity in start | own:
            term = _term(entity.mention(text), text, self.language)
            share = max(self.shares.get(entity.label, 1.0), self.corrections.get(term, 0.0))
            vote, confidence = (
                (1 - share) * start.get(entity, lacking) + share * own.get(entity, lacking)
                for lacking in (-_AGAINST, _UNPREDICTED)
            )
            if vote > 0:
                votes[replace(entity, confidence=confidence)] = vote

        def are_rivals(one: Entity, other: Entity) -> bool:
            """Entities may overlap only if one of the models predicted them both."""
            is_together = any(one in found and other in found for found in (start, own))
            return not is_together and any(
                a.overlaps(b) for a in one.fragments for b in other.fragments
            )

        kept: list[Entity] = []
        for entity in sorted(votes, key=lambda one: -votes[one]):
            if not any(are_rivals(entity, other) for other in kept):
                kept.append(entity)
        return in_reading_order(kept)


def continue_tagger(
    start: CalibratedTagger,
    labels: Collection[str],
    background: Background,
    own: Tagger,
    train: Sequence[Passage],
    progress: Progress,
) -> Tagger:
    """Join the models, weighing the starting one by its results on the own one's training data.

    `labels` are those that the starting model has.
    """
    by_label: defaultdict[str, Counts] = defaultdict(Counts)
    right: Counter[Term] = Counter()
    wrong: Counter[Term] = Counter()
    for passage, prediction in _tagged(start, list(dict.fromkeys(train)), progress):
        gold, found = (
            {one.mention(passage.text) for one in entities}
            for entities in (passage.entities, prediction.entities)
        )
        for one in gold | found:
            is_right = one in gold and one in found
            by_label[one.label] += Counts(is_right, one in gold, one in found)
            (right if is_right else wrong)[_term(one, passage.text, start.language)] += 1
    shares = {}
    for label in sorted(labels):
        there, here = background.held_out.get(label, Counts()), by_label[label]
        examples = background.entities_of(label, len(labels))
        own_examples = max(here.gold, here.predicted)
        shares[label] = background.own_share(own_examples, examples, there, here)
    if all(share >= _ENOUGH_SHARE for share in shares.values()):
        return own
    corrections = {
        term: n / (n + right[term] + 1)
        for term, n in sorted(wrong.items())
        if n >= right[term] + _LEAST_CORRECTIONS
    }
    return ContinuedTagger(start, own, shares, corrections)


def store_continued(
    start: StoredModel,
    calibration: Calibration,
    label_ids: Mapping[str, str],
    own: StoredModel | None = None,
    shares: Mapping[str, float] | None = None,
    corrections: Mapping[Term, float] | None = None,
) -> StoredModel:
    """Serialise a `ContinuedTagger` from its stored parts, which need not be loaded."""
    encoders = (one.description.get(DESCRIPTION_KEY) for one in (own, start) if one)
    description = {
        "language": start.description["language"],
        "calibration": list(calibration),
        "label_ids": dict(sorted(label_ids.items())),
        "shares": shares or {},
        DESCRIPTION_KEY: next(filter(None, encoders), None),
    }
    rows = [(*term, share) for term, share in (corrections or {}).items()]
    return pack_both(start, own, description, {"corrections": json_array(rows)})


def load(stored: StoredModel) -> ContinuedTagger:
    start, own, arrays = unpack_both(stored)
    described = stored.description
    return ContinuedTagger(
        CalibratedTagger(
            load_tagger(start), Calibration(*described["calibration"]), described["label_ids"]
        ),
        load_tagger(own) if own else None,
        described["shares"],
        {(label, text): share for label, text, share in from_json_array(arrays["corrections"])},
    )


def _tagged(
    tagger: Tagger, passages: Sequence[Passage], progress: Progress
) -> Iterator[tuple[Passage, Prediction]]:
    for first in range(0, len(passages), _PASSAGES_AT_ONCE):
        progress(Message("Checking the starting model"), first, len(passages))
        some = passages[first : first + _PASSAGES_AT_ONCE]
        yield from zip(some, tagger.tag(some), strict=True)


def _term(mention: Mention, text: str, language: Language) -> Term:
    return mention.label, "…".join(term_key(one.of(text), language) for one in mention.fragments)
