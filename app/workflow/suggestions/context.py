"""What a recommender is told about the sentence that it suggests for."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, TypeVarTuple

from sqlalchemy import Connection, bindparam, select

from app.workflow.core.annotator_versions import SentenceVersions
from app.workflow.core.layers import CODES, ENTITIES, RELATIONS, Layer
from app.workflow.core.link_versions import LinkReader, ShownLink
from app.workflow.core.people import Role
from app.workflow.core.rows import (
    AnyRow,
    Decision,
    FlagKind,
    Sentence,
    Values,
    bound_range,
    in_bound_range,
    pack_fragments,
    unpack_fragments,
)
from app.workflow.core.visibility import Visibility
from app.workflow.suggestions.annotations import SentenceFlag
from cner_model.text import Entity, Fragment, Mention
from db.tables.labelling import decisions, muted_terms, sentence_flags

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
Reads = dict[Hashable, Any]
"""The results of `SentenceContext.read`, by function and arguments."""

_FLAGS = (
    select(sentence_flags)
    .where(in_bound_range(sentence_flags))
    .order_by(sentence_flags.c.at.desc())
)
_MUTED = select(muted_terms.c.term).where(muted_terms.c.annotator_id == bindparam("me"))
_REJECTED = select(*decisions.c["layer", "label_id", "fragments", "choice"]).where(
    in_bound_range(decisions),
    decisions.c.annotator_id == bindparam("me"),
    decisions.c.verdict != Decision.ACCEPTED.value,
)


class SentenceBatch:
    """The sentences that overlap a span of a record, read for one viewer in one transaction."""

    def __init__(
        self,
        connection: Connection,
        visibility: Visibility,
        record_id: str,
        text: str,
        span: Fragment,
        *,
        is_hurried: bool = False,
        read_ahead: int = 0,
    ) -> None:
        """`read_ahead` characters on either side are read at once, for neighbouring entities."""
        self.is_hurried = is_hurried
        """A key press waits, so a slow recommender may repeat what it suggested before."""
        self.connection = connection
        self.visibility = visibility
        self.text = text
        self.reader = LinkReader(connection, visibility, record_id, text)
        self.sentences = self.reader.sentences_in(span, read_ahead)
        spans = [span, *(versions.sentence.span for versions in self.sentences)]
        whole = Fragment(min(one.start for one in spans), max(one.end for one in spans))
        self.parameters: Values = bound_range(record_id, whole) | {"me": visibility.viewer.id}
        """The bound parameters of `in_bound_range` for the batch, and the viewer's id as `me`."""
        self.reads: Reads = {}
        self._flags: Sequence[AnyRow] = connection.execute(_FLAGS, self.parameters).all()

    @cached_property
    def rejected(self) -> set[Mention]:
        """The mentions that the viewer has rejected, changed or deleted in these sentences."""
        rows = (row for row in self._refusals if row.layer == ENTITIES.name)
        return {Mention(row.label_id, unpack_fragments(row.fragments)) for row in rows}

    def has_rejected(self, layer: Layer, entity: Entity, choice: str) -> bool:
        """Return whether the viewer has refused this relation or code of an entity."""
        refusals = self._refusals
        if not self.parameters["start"] <= entity.start < self.parameters["end"]:
            place = {"start": entity.start, "end": entity.end}
            refusals = self.connection.execute(_REJECTED, self.parameters | place).all()
        wanted = layer.name, pack_fragments(entity.fragments), choice
        return any((row.layer, row.fragments, row.choice) == wanted for row in refusals)

    @cached_property
    def relations(self) -> list[ShownLink]:
        return self.reader.links(RELATIONS, self._reach)

    @cached_property
    def codes(self) -> list[ShownLink]:
        return self.reader.links(CODES, self._reach)

    @cached_property
    def _reach(self) -> Fragment:
        """The range of the sentences, and of the entities that start in them."""
        versions = (one for sentence in self.sentences for one in sentence.by_annotator.values())
        ends = [row.end for version in versions for row in version.rows]
        return Fragment(self.parameters["start"], max([self.parameters["end"], *ends]))

    @cached_property
    def _refusals(self) -> Sequence[AnyRow]:
        return self.connection.execute(_REJECTED, self.parameters).all()

    @cached_property
    def muted(self) -> set[str]:
        """The words that the viewer never wants suggested, in lower case."""
        return set(self.connection.scalars(_MUTED, self.parameters))

    def flags_on(self, sentence: Sentence) -> tuple[SentenceFlag, ...]:
        """Return the sentence's flags that the viewer may see, newest first."""
        viewer = self.visibility.viewer
        sees_questions = viewer.role == Role.LEAD and self.visibility.sees_colleagues
        return tuple(
            SentenceFlag(row.id, FlagKind(row.kind), row.text, row.answer)
            for row in self._flags
            if sentence.span.overlaps(Fragment(row.start, row.end))
            and (
                row.annotator_id == viewer.id
                or row.kind == FlagKind.RECHECK
                or (row.kind == FlagKind.QUESTION and sees_questions)
            )
        )


@dataclass(frozen=True, slots=True)
class SentenceContext:
    """One sentence of a batch, and a cached way for recommenders to query the project."""

    batch: SentenceBatch
    versions: SentenceVersions
    kept_reads: Reads
    """The results of `read`. They are kept between batches while the sentence is in focus."""

    @property
    def sentence(self) -> Sentence:
        return self.versions.sentence

    @property
    def text(self) -> str:
        """The text of the whole record, which all offsets refer to."""
        return self.batch.text

    def read(
        self, function: Callable[[SentenceBatch, *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Call `function(batch, *arguments)`, at most once for the batch.

        The sentence in focus keeps its first result. Key presses therefore wait for no query, and a
        new model or a colleague's work does not change the sentence while it is being edited.
        """
        key = function, arguments
        if key not in self.kept_reads:
            if key not in self.batch.reads:
                self.batch.reads[key] = function(self.batch, *arguments)
            self.kept_reads[key] = self.batch.reads[key]
        result: Result = self.kept_reads[key]
        return result
