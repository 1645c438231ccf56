"""The terms that people have labelled or imported, kept in memory and found in new text."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, true

from app.workflow.core.annotator_versions import is_waiting
from app.workflow.core.rows import LONGEST_TERM, AnyRow, Decision, Values, term_of
from app.workflow.identifiers.stored import marked_values, matcher_of
from app.workflow.suggestions.log_follower import LogFollower
from cner_model.identifiers import ValueMatcher
from cner_model.text import Fragment, Language
from cner_model.text.tokens import tokenize
from db.tables.corpus import dictionary, sentences
from db.tables.identifiers import identifiers
from db.tables.labelling import decisions, entities
from db.tables.team import assignments

OFTEN_REJECTED = 3
"""A term is no longer suggested after this many rejections, if they outnumber its acceptances."""

_ENTITIES_PER_READ = 40_000
"""Takes about 0.1 s. A key press may be waiting, so a larger project is read in several parts."""

_IS_USABLE_TEXT = select(sentences.c.id).where(
    sentences.c.record_id == bindparam("record_id"),
    sentences.c.start <= bindparam("start"),
    sentences.c.end > bindparam("start"),
    sentences.c.split == "train",
    ~is_waiting(sentences.c.record_id),
)


@dataclass(frozen=True, slots=True)
class TermMatch:
    """One occurrence of a known term in a sentence."""

    span: Fragment
    label: str
    is_labelled: bool
    """True if someone has labelled the term, and False if it is only in the dictionary."""
    labelled_at: float
    """When a person last labelled the term by hand; 0 if nobody has."""


class TermMemory(LogFollower):
    """An in-memory index of the labelled terms and the dictionary, for one annotator.

    `sources` names the suggestion sources whose rejections count against a term.
    """

    def __init__(self, annotator_id: str, language: Language, sources: Collection[str]) -> None:
        super().__init__(annotator_id)
        self._sources = sources
        self._language = language
        self._read_up_to: str | None = ""
        """The id of the last record whose entities are counted; None once all are."""
        self._uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._labelled_at: dict[str, float] = {}
        self._decisions: Counter[tuple[str, str, str]] = Counter()
        self._dictionary: dict[str, str] = {}
        # The longest term for each first character, so that most offsets need no look-up.
        self._longest: dict[str, int] = {}
        self._identifiers: ValueMatcher | None = None

    def _follow(self, connection: Connection, steps: Sequence[AnyRow]) -> None:
        if any(step.table_name == dictionary.name for step in steps):
            self._start_again(connection)
            return
        for step in steps:
            for row, weight in ((step.before, -1), (step.after, 1)):
                if row:
                    self._count(connection, step.table_name, row, weight)
        if any(step.table_name == identifiers.name for step in steps):
            self._identifiers = matcher_of(marked_values(connection))

    def is_listed(self, surface: str) -> bool:
        """Return whether the text is in the dictionary."""
        return surface.lower() in self._dictionary

    def labels_of(self, term: str) -> set[str]:
        """Return the labels that people have given to the term."""
        return set(+self._uses[term]) if term in self._uses else set()

    def matches(self, text: str, sentence: Fragment) -> list[TermMatch]:
        """Return the terms found in a sentence, longest first. They may overlap.

        A term that holds a marked identifier is never among them.
        """
        found = filter(None, (self._match(text, span) for span in self._known(text, sentence)))
        if marked := self._identifiers:
            found = filter(lambda match: not marked.find(match.span.of(text)), found)
        return sorted(found, key=lambda match: (match.span.start - match.span.end, match.span))

    def _known(self, text: str, sentence: Fragment) -> Iterator[Fragment]:
        piece = sentence.of(text)
        tokens = tokenize(piece, self._language)
        for first, (start, _) in enumerate(tokens):
            reach = start + self._longest.get(piece[start].lower()[0], 0)
            for _, end in tokens[first : first + LONGEST_TERM]:
                if end > reach:
                    break
                term = piece[start:end].lower()
                if end - start == 1 or term in self._uses or term in self._dictionary:
                    yield Fragment(sentence.start + start, sentence.start + end)

    def _index(self, term: str) -> None:
        first = term[0].lower()[0]
        self._longest[first] = max(len(term), self._longest.get(first, 0))

    def _match(self, text: str, span: Fragment) -> TermMatch | None:
        term, surface = term_of(text, (span,)), span.of(text).lower()
        if term in self._uses and (uses := +self._uses[term]):
            label = max(sorted(uses), key=uses.__getitem__)
            match = TermMatch(span, label, True, self._labelled_at.get(term, 0.0))
        elif surface in self._dictionary and (len(surface) > 1 or _stands_alone(text, span)):
            match = TermMatch(span, self._dictionary[surface], False, 0.0)
        else:
            return None
        rejected = self._decisions[term, match.label, Decision.REJECTED]
        accepted = self._decisions[term, match.label, Decision.ACCEPTED]
        return None if rejected >= OFTEN_REJECTED and rejected > accepted else match

    def _count(self, connection: Connection, table_name: str, row: Values, weight: int) -> None:
        """Count a logged row: `weight` is 1 for its new state and -1 for its old one."""
        mine = row.get("annotator_id") == self._annotator_id
        if table_name == entities.name and row["term"]:
            is_counted = self._read_up_to is None or row["record_id"] <= self._read_up_to
            if is_counted and connection.scalar(_IS_USABLE_TEXT, row):
                self._uses[row["term"]][row["label_id"]] += weight
                self._index(row["term"])
                if weight > 0 and row["by_hand"]:
                    self._note_labelled(row["term"], row["at"])
        elif table_name == decisions.name and mine and row["source"] in self._sources:
            self._decisions[row["term"], row["label_id"], row["verdict"]] += weight

    def _note_labelled(self, term: str, at: float | None) -> None:
        self._labelled_at[term] = max(at or 0.0, self._labelled_at.get(term, 0.0))

    def _read_more(self, connection: Connection) -> None:
        """Count the labelled terms in the next group of records, in order of id."""
        if (after := self._read_up_to) is None:
            return
        following = select(entities.c.record_id).where(entities.c.record_id > after)
        last = connection.scalar(
            following.order_by(entities.c.record_id).offset(_ENTITIES_PER_READ).limit(1)
        )

        def is_next(record_id: ColumnElement[str]) -> ColumnElement[bool]:
            return (record_id > after) & (true() if last is None else record_id <= last)

        # Held-out sentences are few, so it is faster to start the join from them.
        within = entities.alias()
        held_out = select(within.c.id).where(
            sentences.c.split.in_(("dev", "test")),
            is_next(sentences.c.record_id),
            sentences.c.record_id == within.c.record_id,
            sentences.c.start <= within.c.start,
            sentences.c.end > within.c.start,
        )
        waiting = select(assignments.c.record_id).where(is_waiting(assignments.c.record_id))
        labelled_at = func.max(entities.c.at).filter(entities.c.by_hand)
        for term, label, uses, at in connection.execute(
            select(entities.c.term, entities.c.label_id, func.count(), labelled_at)
            .where(is_next(entities.c.record_id), entities.c.record_id.not_in(waiting))
            .where(entities.c.term != "", entities.c.id.not_in(held_out))
            .group_by(entities.c.term, entities.c.label_id)
        ):
            self._uses[term][label] += uses
            self._note_labelled(term, at)
            self._index(term)
        self._read_up_to = last

    def _start_again(self, connection: Connection) -> None:
        """Read the decisions and the dictionary, and begin to count the labelled terms again."""
        self._identifiers = matcher_of(marked_values(connection))
        self._uses.clear()
        self._labelled_at.clear()
        self._read_up_to = ""
        grouping = (decisions.c.term, decisions.c.label_id, decisions.c.verdict)
        counted = connection.execute(
            select(*grouping, func.count())
            .where(decisions.c.annotator_id == self._annotator_id)
            .where(decisions.c.source.in_(self._sources))
            .group_by(*grouping)
        )
        self._decisions = Counter({(term, label, kind): n for term, label, kind, n in counted})
        listed = connection.execute(select(dictionary.c.term, dictionary.c.label_id))
        self._dictionary = {term.lower(): label for term, label in listed}
        for term in filter(None, self._dictionary):
            self._index(term)


def _stands_alone(text: str, span: Fragment) -> bool:
    neighbours = text[max(0, span.start - 1) : span.start] + text[span.end : span.end + 1]
    return not any(map(str.isalnum, neighbours))
