"""Measure how closely each pair of annotators agrees on the sentences that both confirmed."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import combinations, product
from typing import NamedTuple

from sqlalchemy import select

from app.workflow.core.annotator_versions import AnnotatorVersion, SentenceVersions, is_waiting
from app.workflow.core.assistance import Assistance
from app.workflow.core.layers import ATTRIBUTES, COMPARED_LAYERS, ENTITIES, ENTITY_LAYERS, Layer
from app.workflow.core.people import Annotator
from app.workflow.core.project import Project
from app.workflow.core.record_versions import LayerVersion, RecordVersions
from app.workflow.core.rows import ConfirmationMode
from app.workflow.team.comparable import comparable_records
from cner_model.text import Entity, Message, Progress, no_progress
from cner_model.text.scoring import Counts, Scores
from db.tables.corpus import records
from db.tables.team import assignments

_FEWEST_SENTENCES = 10


class AgreementKind(StrEnum):
    """The conditions under which two people labelled a sentence."""

    BLIND = "blind"
    ASSISTED = "assisted"
    """At least one of them had suggestions, which raise agreement."""
    IMPORTED = "imported"
    """The labels came from files, so the conditions are unknown."""


KIND_NAMES = {
    AgreementKind.BLIND: Message("Blind"),
    AgreementKind.ASSISTED: Message("Assisted"),
    AgreementKind.IMPORTED: Message("Imported"),
}


@dataclass(frozen=True, slots=True)
class Measures:
    """Agreement on entities, for one label or for all of them."""

    entities_a: int
    entities_b: int
    strict_f1: float | None
    """None when no sentence was compared."""
    relaxed_f1: float | None
    kappa: float | None
    """Cohen's kappa over characters. It is None when chance alone explains full agreement."""
    attribute_agreement: float | None
    """The share of equal values among the attributes that either set on entities both have."""

    @property
    def ratios(self) -> tuple[float | None, ...]:
        return self.strict_f1, self.relaxed_f1, self.kappa, self.attribute_agreement


@dataclass(frozen=True, slots=True)
class LayerMeasures:
    """Agreement on one layer, in the sentences where both confirmed it."""

    sentences: int
    count_a: int
    count_b: int
    f1: float


@dataclass(frozen=True, slots=True)
class Figures:
    """A pair's agreement on a set of sentences: overall, by label and by layer."""

    sentences: int
    overall: Measures
    by_label: Mapping[str, Measures]
    by_layer: Mapping[Layer, LayerMeasures] = field(default_factory=dict)

    @property
    def other_layers(self) -> list[tuple[Layer, LayerMeasures]]:
        """The layers that `overall` does not cover."""
        return [pair for pair in self.by_layer.items() if pair[0] not in ENTITY_LAYERS]

    def as_json(self) -> dict[str, object]:
        return {
            **asdict(self.overall),
            "sentences": self.sentences,
            "labels": {label: asdict(measures) for label, measures in self.by_label.items()},
            "layers": {layer.name: asdict(measures) for layer, measures in self.by_layer.items()},
        }


@dataclass(frozen=True, slots=True)
class Pair:
    """The agreement between two annotators."""

    a: str
    b: str
    together: Figures
    """The main figures, which cover blind and imported work but not assisted work."""
    by_kind: Mapping[AgreementKind, Figures]

    @property
    def remark(self) -> Message | None:
        """A note on the assisted sentences that the main figures leave out, if there are any."""
        if AgreementKind.ASSISTED not in self.by_kind:
            return None
        left_out = Message(
            "Sentences left out because suggestions were shown: {count}.",
            count=self.by_kind[AgreementKind.ASSISTED].sentences,
        )
        if self.together.sentences >= _FEWEST_SENTENCES:
            return left_out
        return Message(
            "{left_out} Too little is left to tell. Assign more records to two people.",
            left_out=left_out,
        )

    def as_json(self) -> dict[str, object]:
        kinds = {kind.value: figures.as_json() for kind, figures in self.by_kind.items()}
        apart = dict.fromkeys(kind.value for kind in AgreementKind) | kinds
        return {"a": self.a, "b": self.b, **self.together.as_json(), **apart}


def agreement(
    project: Project, progress: Progress = no_progress, viewer: Annotator | None = None
) -> list[Pair]:
    """Measure the agreement of each pair that shares a sentence, in order of name.

    The viewer's own shared records count only once they are finished, because the figures would
    give hints.
    """
    other_side = select(assignments.c.record_id).where(
        assignments.c.annotator_id == (viewer.id if viewer else ""),
        is_waiting(assignments.c.record_id),
    )
    tallies: defaultdict[tuple[str, str], defaultdict[AgreementKind | None, _Tally]]
    tallies = defaultdict(lambda: defaultdict(_Tally))
    for record in comparable_records(project, progress, records.c.id.not_in(other_side)):
        shared = defaultdict(list)
        with project.read() as connection:
            assistance = Assistance(connection, [record.record.id])
        for both in _labelled_twice(record):
            own_kind = both.kind(assistance)
            for kind in (own_kind,) if own_kind == AgreementKind.ASSISTED else (own_kind, None):
                shared[(both.a.annotator.name, both.b.annotator.name), kind].append(both)
        for (names, kind), found in shared.items():
            tallies[names][kind].add(record, found)
    return [
        Pair(
            a,
            b,
            of[None].figures(),
            {kind: of[kind].figures() for kind in AgreementKind if kind in of},
        )
        for (a, b), of in sorted(tallies.items())
    ]


class _VersionPair(NamedTuple):
    """Two people's versions of one layer of one sentence."""

    layer: Layer
    sentence: SentenceVersions
    a: LayerVersion
    b: LayerVersion

    @property
    def entity_versions(self) -> list[AnnotatorVersion]:
        found = (self.sentence.by_annotator.get(one.annotator.id) for one in (self.a, self.b))
        return list(filter(None, found))

    def kind(self, assistance: Assistance) -> AgreementKind:
        modes = {self.a.mode, self.b.mode}
        if modes & {ConfirmationMode.ASSISTED, ConfirmationMode.BULK} or (
            self.layer in ENTITY_LAYERS and any(map(assistance.helped, self.entity_versions))
        ):
            return AgreementKind.ASSISTED
        return AgreementKind.IMPORTED if ConfirmationMode.IMPORTED in modes else AgreementKind.BLIND


def _labelled_twice(record: RecordVersions) -> Iterator[_VersionPair]:
    for layer, sentence in product(COMPARED_LAYERS, record.sentences):
        if len(sentence.modes(layer, record.text)) > 1:
            independent = [
                version
                for version in record.versions(layer, sentence)
                if version.annotator.is_person
                and version.mode not in (None, ConfirmationMode.REVIEWED)
            ]
            independent.sort(key=lambda version: version.annotator.name)
            for a, b in combinations(independent, 2):
                yield _VersionPair(layer, sentence, a, b)


_Labels = frozenset[str]


class _Tally:
    """Running counts from which one pair's `Figures` are computed."""

    def __init__(self) -> None:
        self._sentences = 0
        self._scores = Scores()
        self._characters: Counter[tuple[_Labels, _Labels]] = Counter()
        self._attributes: Counter[tuple[str, bool]] = Counter()
        self._layers: defaultdict[Layer, Counter[str]] = defaultdict(Counter)

    def add(self, record: RecordVersions, found: Sequence[_VersionPair]) -> None:
        def target_key(entity_id: str) -> Hashable:
            row = record.entities.get(entity_id)
            return ENTITIES.key(row, record.text) if row else None

        for both in found:
            a, b = (
                {
                    both.layer.key(row, record.text, target_key)
                    for row in version.rows
                    if all(map(target_key, both.layer.targets(row)))
                }
                for version in (both.a, both.b)
            )
            self._layers[both.layer].update(sentences=1, a=len(a), b=len(b), same=len(a & b))
        self._add_entities(record.text, [both for both in found if both.layer is ENTITIES])

    def _add_entities(self, text: str, sentences: Sequence[_VersionPair]) -> None:
        pairs = [[version.entities for version in both.entity_versions] for both in sentences]
        first, second = ([entity for pair in pairs for entity in pair[side]] for side in (0, 1))
        self._sentences += len(sentences)
        self._scores.add(text, first, second)
        on_first, on_second = _labels_by_offset(first), _labels_by_offset(second)
        self._characters.update(
            (on_first[offset], on_second[offset])
            for both in sentences
            for offset in range(*both.sentence.sentence.span)
            if not text[offset].isspace()
        )
        for both, pair in zip(sentences, pairs, strict=True):
            versions = both.entity_versions
            if all(both.sentence.has_labelled(ATTRIBUTES, one, text) for one in versions):
                self._add_attributes(text, *pair)

    def _add_attributes(self, text: str, first: Iterable[Entity], second: Iterable[Entity]) -> None:
        other_side = {entity.mention(text): entity.attributes for entity in second}
        for mention, mine in {entity.mention(text): entity.attributes for entity in first}.items():
            if mention in other_side:
                self._attributes.update(
                    (mention.label, mine.get(name) == other_side[mention].get(name))
                    for name in {*mine, *other_side[mention]}
                )

    def figures(self) -> Figures:
        by_layer = {
            layer: _layer_measures(self._layers[layer])
            for layer in COMPARED_LAYERS
            if layer in self._layers
        }
        if not self._sentences:
            return Figures(0, Measures(0, 0, None, None, None, None), {}, by_layer)
        labels = sorted(self._scores.strict.by_label)
        by_label = {label: self._measures(frozenset([label])) for label in labels}
        return Figures(self._sentences, self._measures(frozenset(labels)), by_label, by_layer)

    def _measures(self, labels: _Labels) -> Measures:
        strict, relaxed = (
            sum((breakdown.by_label[label] for label in labels), Counts())
            for breakdown in (self._scores.strict, self._scores.relaxed)
        )
        characters: Counter[tuple[_Labels, _Labels]] = Counter()
        for (first, second), count in self._characters.items():
            characters[first & labels, second & labels] += count
        same, different = (
            sum(self._attributes[label, agreed] for label in labels) for agreed in (True, False)
        )
        return Measures(
            strict.gold,
            strict.predicted,
            # Two people who both found nothing agree.
            strict.f1 if labels else 1.0,
            relaxed.f1 if labels else 1.0,
            _kappa(characters),
            same / (same + different) if same or different else None,
        )


def _layer_measures(counts: Counter[str]) -> LayerMeasures:
    total = counts["a"] + counts["b"]
    f1 = 2 * counts["same"] / total if total else 1.0
    return LayerMeasures(counts["sentences"], counts["a"], counts["b"], f1)


def _labels_by_offset(entities: Iterable[Entity]) -> defaultdict[int, _Labels]:
    labels: defaultdict[int, _Labels] = defaultdict(frozenset)
    for entity in entities:
        for fragment in entity.fragments:
            for offset in range(*fragment):
                labels[offset] |= {entity.label}
    return labels


def _kappa(confusion: Counter[tuple[_Labels, _Labels]]) -> float | None:
    firsts: Counter[_Labels] = Counter()
    seconds: Counter[_Labels] = Counter()
    for (first, second), count in confusion.items():
        firsts[first] += count
        seconds[second] += count
    total = confusion.total()
    observed = total * sum(confusion[category, category] for category in firsts)
    by_chance = sum(count * seconds[category] for category, count in firsts.items())
    return (observed - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None
