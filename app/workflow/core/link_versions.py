"""Read the relations and codes that one annotator sees in a part of a record.

A relation belongs to the sentence that it starts in, and may refer to anyone's entities. Only the
sentences at its two ends are read, so the length of the record does not matter.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from app.workflow.core.annotator_versions import (
    EARLIER_LABELS,
    SentenceVersions,
    annotators_by_id,
    versions_in,
)
from app.workflow.core.layers import CODES, RELATIONS, Layer
from app.workflow.core.people import ADJUDICATION, Role
from app.workflow.core.rows import AnyRow, Values, bound_range, in_bound_range
from app.workflow.core.visibility import Visibility
from cner_model.text import Fragment, Fragments
from cner_model.text.spans import covers, merged

LINK_LAYERS: tuple[Layer, ...] = (RELATIONS, CODES)
"""The layers that an annotator edits and that refer to entities."""

_READ_AHEAD = 120
_STARTING_OR_ENDING = {
    layer: select(table)
    .where(in_bound_range(table))
    .where((table.c.start >= bindparam("start")) | (table.c.end <= bindparam("end")))
    .order_by(table.c.id)
    for layer in LINK_LAYERS
    for table in [layer.table]
}


@dataclass(frozen=True, slots=True)
class ShownLink:
    """A stored relation or code, with the rows of the entities that the viewer sees it on."""

    layer: Layer
    row: Values
    ends: tuple[AnyRow, ...]
    """For a relation, the head and then the tail."""

    @property
    def key(self) -> Hashable:
        return self.layer.value(self.row), *(end.id for end in self.ends)


class LinkReader:
    """Reads one record for one viewer. It keeps the sentences, so use it in one transaction."""

    def __init__(
        self, connection: Connection, visibility: Visibility, record_id: str, text: str
    ) -> None:
        self._connection = connection
        self._visibility = visibility
        self._record_id = record_id
        self._text = text
        self._read: Fragments = ()
        self._sentences: dict[str, SentenceVersions] = {}
        self._entities: dict[str, AnyRow] = {}
        self._shown: dict[Hashable, AnyRow] = {}
        """The viewer's entities by id, by the id of their original, and by label and fragments."""

    def sentences_in(self, span: Fragment, read_ahead: int = _READ_AHEAD) -> list[SentenceVersions]:
        """Return the sentences that overlap the span, in order."""
        if not covers(self._read, span):
            wider = Fragment(max(0, span.start - read_ahead), span.end + read_ahead)
            found = versions_in(self._connection, self._record_id, wider, all_layers=True)
            self._read = merged([*self._read, wider, *(one.sentence.span for one in found)])
            for versions in found:
                self._remember(versions)
        inside = (one for one in self._sentences.values() if one.sentence.span.overlaps(span))
        return sorted(inside, key=lambda one: one.sentence.span)

    def sentence_at(self, offset: int) -> SentenceVersions | None:
        return next(iter(self.sentences_in(Fragment(offset, offset + 1))), None)

    def confirmed_by(self, layer: Layer, versions: SentenceVersions) -> list[str]:
        """Return the ids of those whose confirmed version of the layer the viewer sees.

        The rule is that of `Visibility.shown`. Of several colleagues, what they share is shown.
        """
        viewer, confirmed = self._visibility.viewer, versions.modes(layer, self._text)
        own = [viewer.id] if viewer.id in confirmed else []
        entities = self._visibility.shown(versions, self._text)
        if not (self._visibility.sees_colleagues and entities.mode):
            return own
        if ADJUDICATION.id in confirmed and (viewer.role == Role.LEAD or not own):
            return [ADJUDICATION.id]
        others = sorted(confirmed.keys() - {EARLIER_LABELS.id})
        if own or len(others) < 2:
            return own or others or [one for one in confirmed if one == entities.annotator.id]
        annotators = annotators_by_id(self._connection)
        return [one for one in others if annotators[one].is_person] or others

    def links(self, layer: Layer, span: Fragment) -> list[ShownLink]:
        """Return the layer's annotations that start or end in the span, as the viewer sees them."""
        where = bound_range(self._record_id, span)
        by_sentence = defaultdict(list)
        for found in self._connection.execute(_STARTING_OR_ENDING[layer], where):
            row = found._asdict()
            start, _ = self.sentence_at(row["start"]), self.sentence_at(row["end"] - 1)
            ends = [self._resolve(target) for target in layer.ends(row)]
            if start and None not in ends:
                link = ShownLink(layer, row, tuple(filter(None, ends)))
                by_sentence[start.sentence.id].append(link)
        shown: dict[Hashable, ShownLink] = {}
        for sentence_id, links in by_sentence.items():
            for link in self._visible(layer, self._sentences[sentence_id], links):
                shown.setdefault(link.key, link)
        return list(shown.values())

    def _visible(
        self, layer: Layer, versions: SentenceVersions, links: Sequence[ShownLink]
    ) -> Iterator[ShownLink]:
        viewer, authors = self._visibility.viewer, self.confirmed_by(layer, versions)
        owned = defaultdict(list)
        for link in links:
            owned[link.row["annotator_id"]].append(link)
        is_ruled = authors == [ADJUDICATION.id]
        if not (is_ruled and viewer.role == Role.LEAD):
            yield from owned[viewer.id]
        if not self._visibility.sees_colleagues:
            return
        # Until the layer is confirmed, the drafts of the entities' author are shown with them.
        first, *others = authors or [self._visibility.shown(versions, self._text).annotator.id]
        shared = [{link.key for link in owned[one]} for one in others]
        yield from (link for link in owned[first] if all(link.key in keys for keys in shared))
        if not is_ruled:
            yield from (link for link in links if self._reaches_back(link, versions))

    def _reaches_back(self, link: ShownLink, start: SentenceVersions) -> bool:
        """Return whether a relation's author confirmed only the later of its two sentences."""
        author, end = link.row["annotator_id"], self.sentence_at(link.row["end"] - 1)
        return (
            end is not None
            and author in end.modes(link.layer, self._text)
            and author not in {EARLIER_LABELS.id, *start.modes(link.layer, self._text)}
        )

    def _remember(self, versions: SentenceVersions) -> None:
        if self._sentences.setdefault(versions.sentence.id, versions) is not versions:
            return
        for version in versions.by_annotator.values():
            self._entities |= {row.id: row for row in version.rows}
        for row in self._visibility.shown(versions, self._text).rows:
            for key in (row.id, row.copy_of or row.id, (row.label_id, row.fragments)):
                self._shown[key] = row

    def _resolve(self, entity_id: str) -> AnyRow | None:
        """Return the viewer's entity that is this one, a copy of it or the same mention."""
        keys: list[Hashable] = [entity_id]
        if row := self._entities.get(entity_id):
            keys += [row.copy_of, (row.label_id, row.fragments)]
        return next((self._shown[key] for key in keys if key in self._shown), None)
