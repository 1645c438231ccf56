"""The notice that an operation returns to say what it changed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto

from sqlalchemy import Table

from cner_model.text import Fragments
from db.tables import corpus, labelling, team


class Changed(Flag):
    """The kinds of data that an operation can change."""

    NOTHING = 0
    ANNOTATIONS = auto()
    """The rows of any annotation layer, or the decisions on their suggestions."""
    CONFIRMATIONS = auto()
    SENTENCE_FLAGS = auto()
    """Skips, questions, and requests to check a sentence again."""
    SENTENCES = auto()
    RECORDS = auto()
    LABELS = auto()
    """The labels or the relation types."""
    SETTINGS = auto()
    TEAM = auto()
    """The people or their assignments."""
    EVERYTHING = (
        ANNOTATIONS
        | CONFIRMATIONS
        | SENTENCE_FLAGS
        | SENTENCES
        | RECORDS
        | LABELS
        | SETTINGS
        | TEAM
    )

    @classmethod
    def from_tables(cls, tables: Iterable[Table]) -> "Changed":
        """Return the flags for the written tables. A table not listed below holds annotations."""
        changed = cls.NOTHING
        for table in set(tables):
            changed |= _FLAG_OF_TABLE.get(table, cls.ANNOTATIONS)
        return changed


_FLAG_OF_TABLE = {
    labelling.confirmations: Changed.CONFIRMATIONS,
    labelling.sentence_flags: Changed.SENTENCE_FLAGS,
    corpus.sentences: Changed.SENTENCES,
    corpus.records: Changed.RECORDS,
    corpus.labels: Changed.LABELS,
    corpus.settings: Changed.SETTINGS,
    corpus.annotators: Changed.TEAM,
    team.assignments: Changed.TEAM,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """What one operation changed. Views refresh from this alone. It is false if nothing changed."""

    changed: Changed = Changed.NOTHING
    ranges: Mapping[str, Fragments] = field(default_factory=dict)
    """The parts of the text that the changed rows lie in, by record id."""
    entity_ids: tuple[str, ...] = ()
    """The entities that were made or altered."""
    link_ids: tuple[str, ...] = ()
    """The relations or codes that an annotator's edit made, altered or accepted."""

    def __bool__(self) -> bool:
        return bool(self.changed)

    def affects(self, kinds: Changed) -> bool:
        """Return whether any of these kinds of data changed."""
        return bool(self.changed & kinds)
