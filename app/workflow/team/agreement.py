"""How closely each two people agree on the sentences that both confirmed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from sqlalchemy import select

from app.workflow.core.annotator_versions import AnnotatorVersion, SentenceVersions, is_waiting
from app.workflow.core.assistance import Assistance
from app.workflow.core.people import Annotator
from app.workflow.core.project import Project
from app.workflow.core.rows import ConfirmationMode
from app.workflow.team.comparable import comparable_records
from cner_model.text import Entity, Fragment, Message, Progress, unwatched
from cner_model.text.scoring import Counts, Scores
from db.tables.corpus import records
from db.tables.team import assignments

_FEWEST_SENTENCES = 10


class AgreementKind(StrEnum):
    BLIND = "blind"
    ASSISTED = "assisted"
    """Either had suggestions, which pull two people together."""
    IMPORTED = "imported"
    """From files, so nobody knows."""


KIND_NAMES = {
    AgreementKind.BLIND: Message("Blind"),
    AgreementKind.ASSISTED: Message("Assisted"),
    AgreementKind.IMPORTED: Message("Imported"),
}


@dataclass(frozen=True, slots=True)
class Measures:
    entities_a: int
    entities_b: int
    strict_f1: float | None
    """None when no sentence was compared."""
    relaxed_f1: float | None
    kappa: float | None
    """Cohen's, over characters. None when chance alone explains full agreement."""
    attribute_agreement: float | None
    """On the entities that both marked, of the attributes that either set."""

    @property
    def ratios(self) -> tuple[float | None, ...]:
        return self.strict_f1, self.relaxed_f1, self.kappa, self.attribute_agreement


@dataclass(frozen=True, slots=True)
class Figures:
    sentences: int
    overall: Measures
    by_label: Mapping[str, Measures]

    def as_json(self) -> dict[str, object]:
        labels = {label: asdict(measures) for label, measures in self.by_label.items()}
        return {**asdict(self.overall), "sentences": self.sentences, "labels": labels}


@dataclass(frozen=True, slots=True)
class Pair:
    a: str
    b: str
    together: Figures
    """The headline: blind and imported work, without the assisted."""
    by_kind: Mapping[AgreementKind, Figures]

    @property
    def remark(self) -> Message | None:
        """What the headline leaves out."""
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
    project: Project, progress: Progress = unwatched, viewer: Annotator | None = None
) -> list[Pair]:
    """The pairs that share a sentence, in order of name.

    The viewer's own shared records count only once finished, or the figures would be hints.
    """
    theirs = select(assignments.c.record_id).where(
        assignments.c.annotator_id == (viewer.id if viewer else ""),
        is_waiting(assignments.c.record_id),
    )
    tallies: defaultdict[tuple[str, str], defaultdict[AgreementKind | None, _Tally]]
    tallies = defaultdict(lambda: defaultdict(_Tally))
    for record in comparable_records(project, progress, records.c.id.not_in(theirs)):
        shared = defaultdict(list)
        with project.read() as connection:
            assistance = Assistance(
                connection, {one.sentence.record_id for one in record.sentences}
            )
        for both in _labelled_twice(record.sentences):
            way = both.kind(assistance)
            for kind in (way,) if way == AgreementKind.ASSISTED else (way, None):
                shared[(both.a.annotator.name, both.b.annotator.name), kind].append(both)
        for (names, kind), sentences in shared.items():
            tallies[names][kind].add(record.text, sentences)
    return [
        Pair(
            a,
            b,
            of[None].figures(),
            {kind: of[kind].figures() for kind in AgreementKind if kind in of},
        )
        for (a, b), of in sorted(tallies.items())
    ]


class _Both(NamedTuple):
    span: Fragment
    a: AnnotatorVersion
    b: AnnotatorVersion

    def kind(self, assistance: Assistance) -> AgreementKind:
        if assistance.helped(self.a) or assistance.helped(self.b):
            return AgreementKind.ASSISTED
        return (
            AgreementKind.IMPORTED
            if ConfirmationMode.IMPORTED in (self.a.how, self.b.how)
            else AgreementKind.BLIND
        )


def _labelled_twice(sentences: Iterable[SentenceVersions]) -> Iterator[_Both]:
    for versions in sentences:
        independent = [
            version
            for version in versions.confirmed
            if version.annotator.is_person and version.how != ConfirmationMode.REVIEWED
        ]
        independent.sort(key=lambda version: version.annotator.name)
        for a, b in combinations(independent, 2):
            yield _Both(versions.sentence.span, a, b)


_Labels = frozenset[str]


class _Tally:
    def __init__(self) -> None:
        self._sentences = 0
        self._scores = Scores()
        self._characters: Counter[tuple[_Labels, _Labels]] = Counter()
        self._attributes: Counter[tuple[str, bool]] = Counter()

    def add(self, text: str, sentences: Sequence[_Both]) -> None:
        first = [entity for both in sentences for entity in both.a.entities]
        second = [entity for both in sentences for entity in both.b.entities]
        self._sentences += len(sentences)
        self._scores.add(text, first, second)
        on_first, on_second = _labels_by_offset(first), _labels_by_offset(second)
        self._characters.update(
            (on_first[offset], on_second[offset])
            for both in sentences
            for offset in range(*both.span)
            if not text[offset].isspace()
        )
        theirs = {entity.mention(text): entity.attributes for entity in second}
        for mention, mine in {entity.mention(text): entity.attributes for entity in first}.items():
            if mention in theirs:
                self._attributes.update(
                    (mention.label, mine.get(name) == theirs[mention].get(name))
                    for name in {*mine, *theirs[mention]}
                )

    def figures(self) -> Figures:
        if not self._sentences:
            return Figures(0, Measures(0, 0, None, None, None, None), {})
        labels = sorted(self._scores.strict.by_label)
        by_label = {label: self._measures(frozenset([label])) for label in labels}
        return Figures(self._sentences, self._measures(frozenset(labels)), by_label)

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
