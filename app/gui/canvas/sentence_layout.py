"""The geometry of one sentence: its lines, and the entities and relations under each line."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from app.gui.canvas.bundles import bundles_on_line
from app.gui.canvas.content import Caption, DrawnEntity, DrawnRelation, DrawnSentence
from app.gui.canvas.lanes import assign_lanes
from app.gui.canvas.metrics import Metrics
from app.gui.canvas.shaping import ShapedText
from app.gui.canvas.tracks import Chip, Track, lay_out_tracks
from cner_model.text import Fragment
from cner_model.text.spans import canonical


class FragmentBox(NamedTuple):
    """The part of a fragment that lies on one line."""

    fragment: Fragment
    left: float
    right: float
    has_start: bool
    has_end: bool


@dataclass(frozen=True, slots=True)
class EntityRow:
    """The part of an entity that lies on one line: its bars, their links, and its chip."""

    drawn: DrawnEntity
    line: int
    pieces: tuple[FragmentBox, ...]
    left: float
    right: float
    continues_before: bool
    continues_after: bool
    caption: Caption | None = None
    chip_left: float = 0
    chip_right: float = 0
    lane: int = 0

    @property
    def extent(self) -> tuple[float, float]:
        if self.caption is None:
            return self.left, self.right
        return min(self.left, self.chip_left), max(self.right, self.chip_right + 0.5)


class EdgeHandle(NamedTuple):
    """A fragment's edge, which can be dragged."""

    drawn: DrawnEntity
    fragment: Fragment
    is_end: bool


class SentenceLayout:
    """Lays out one sentence, and finds what is at a point.

    The origin is at the left of the text and the top of the sentence.
    """

    def __init__(
        self, text: str, sentence: DrawnSentence, heading: str, metrics: Metrics, width: float
    ) -> None:
        self._text = text
        self.sentence = sentence
        self.heading = heading
        self.metrics = metrics
        self.width = width
        self.shaped = ShapedText(text, sentence.span, metrics.text_font, width)
        self.entity_rows = self._assign_rows()
        self.anchor_rows = {one.drawn.key: one for one in self.entity_rows if one.caption}
        """Each entity's last row with a chip, which is where its relations are attached."""
        self.card_top = metrics.heading_height if heading else 0
        # One lane is always reserved, so that the text does not move when an entity is added.
        lanes = [1] * len(self.shaped.lines)
        for entity_row in self.entity_rows:
            lanes[entity_row.line] = max(lanes[entity_row.line], entity_row.lane + 1)
        self.tops = [self.card_top + metrics.padding]
        self.tracks: list[Track] = []
        for line, count in enumerate(lanes):
            bottom = self.tops[line] + metrics.text_height + count * metrics.lane_height
            tracks = self._tracks_under(line, bottom)
            self.tracks += tracks
            bottom = max([bottom, *(round(one.y + 0.7 * metrics.track_height) for one in tracks)])
            self.tops.append(bottom + metrics.line_gap)
        self.height = self.tops.pop() + metrics.line_gap

    def lane_top(self, entity_row: EntityRow) -> float:
        below_text = self.tops[entity_row.line] + self.metrics.text_height + 1
        return below_text + entity_row.lane * self.metrics.lane_height

    def chip(self, entity_row: EntityRow) -> QRectF:
        top = self.lane_top(entity_row) + self.metrics.bar + 1
        width = entity_row.chip_right - entity_row.chip_left
        return QRectF(entity_row.chip_left, top, width, self.metrics.chip_height)

    def boxes(self, span: Fragment) -> Iterator[QRectF]:
        """Yield the rectangles round a span's characters, one for each line."""
        for line, on_line in enumerate(self.shaped.lines):
            if span.start < span.end and on_line.overlaps(span):
                _, left, right, _, _ = self._piece(line, span)
                yield QRectF(left, self.tops[line], right - left, self.metrics.text_height)

    def caret(self, offset: int) -> QRectF:
        line = self.shaped.line_of(offset)
        x = self.shaped.x_of(line, offset)
        return QRectF(x - 1, self.tops[line] + 2, 2, self.metrics.text_height - 4)

    def line_at(self, y: float) -> int:
        return max(0, bisect_right(self.tops, y + self.metrics.line_gap) - 1)

    def boundary_at(self, point: QPointF) -> int:
        return self.shaped.boundary_at(self.line_at(point.y()), point.x())

    def character_at(self, point: QPointF) -> int | None:
        line = self.line_at(point.y())
        if point.y() > self.tops[line] + self.metrics.text_height or point.y() < self.card_top:
            return None
        return self.shaped.character_at(line, point.x())

    def entity_row_at(self, point: QPointF) -> EntityRow | None:
        """Return the entity row whose bar, link or chip is at the point."""
        for entity_row in self.entity_rows:
            depth = point.y() - self.lane_top(entity_row)
            left, right = entity_row.extent
            if 0 <= depth < self.metrics.lane_height and left <= point.x() < right:
                return entity_row
        return None

    def relations_at(self, point: QPointF) -> list[DrawnRelation]:
        """Return the relations whose caption is at a point, or else those whose line is nearest."""
        for track in self.tracks:
            if track.caption_box.contains(point):
                return list(track.bundle.relations)
        hits = [hit for track in self.tracks if (hit := track.hit(point, self.metrics.edge_handle))]
        return min(hits, key=lambda hit: hit[0])[1] if hits else []

    def edge_handle_at(self, point: QPointF, selected: DrawnEntity | None) -> EdgeHandle | None:
        """Return the edge handle at a point.

        Every bar has handles at its ends. The selected entity has them on its text too.
        """
        metrics, line = self.metrics, self.line_at(point.y())
        near: list[tuple[bool, float, EdgeHandle]] = []
        for entity_row in (one for one in self.entity_rows if one.line == line):
            on_bar = (
                -1 <= point.y() - self.lane_top(entity_row) <= metrics.bar + metrics.edge_handle
            )
            on_text = 0 <= point.y() - self.tops[line] <= metrics.text_height
            if not (on_bar or (on_text and entity_row.drawn == selected)):
                continue
            for piece in entity_row.pieces:
                edges = [(piece.left + 1, False)] * piece.has_start
                for x, is_end in edges + [(piece.right - 1, True)] * piece.has_end:
                    if (distance := abs(point.x() - x)) <= metrics.edge_handle:
                        edge_handle = EdgeHandle(entity_row.drawn, piece.fragment, is_end)
                        near.append((entity_row.drawn != selected, distance, edge_handle))
        return min(near, key=lambda one: one[:2])[2] if near else None

    def _tracks_under(self, line: int, top: float) -> list[Track]:
        if not self.sentence.relations:
            return []
        rows = [one for one in self.entity_rows if one.line == line and one.caption]
        boxes = [self.chip(one) for one in rows]
        chips = {
            one.drawn.key: Chip(box, [other for other in boxes if other.top() > box.top()])
            for one, box in zip(rows, boxes, strict=True)
            if self.anchor_rows[one.drawn.key] is one
        }
        bundles = bundles_on_line(self.sentence.relations, chips, self._text)
        return lay_out_tracks(bundles, chips, top, self.width, self.metrics)

    def _assign_rows(self) -> list[EntityRow]:
        # Contiguous entities come nearest the text, so links pass under what lies in a gap.
        entities = sorted(self.sentence.entities, key=_stacking_order)
        bare = [list(self._entity_rows(drawn)) for drawn in entities]
        last_fragments = sorted(
            (one.line, one.pieces[-1].left) for rows in bare for one in rows if one.pieces
        )
        related = {end for one in self.sentence.relations for end in one.key.ends}
        captioned: list[list[EntityRow]] = []
        stemmed: list[EntityRow] = []
        for drawn, entity_rows in zip(entities, bare, strict=True):
            rows = [self._with_caption(one, last_fragments, stemmed) for one in entity_rows]
            captioned.append(rows)
            if drawn.key in related:
                stemmed += [one for one in rows if one.caption][-1:]
        lanes = assign_lanes(
            [{one.line: one.extent for one in entity_rows} for entity_rows in captioned]
        )
        return [
            replace(entity_row, lane=lane)
            for entity_rows, lane in zip(captioned, lanes, strict=True)
            for entity_row in entity_rows
        ]

    def _entity_rows(self, drawn: DrawnEntity) -> Iterator[EntityRow]:
        entity, overhang = drawn.entity, 9 * self.metrics.zoom
        # Whitespace at an edge may lie between sentences, and is no reason for an arrow.
        content = canonical(self._text, entity.fragments) or entity.fragments
        extent = Fragment(content[0].start, content[-1].end)
        for line, on_line in enumerate(self.shaped.lines):
            if not on_line.overlaps(extent):
                continue
            pieces = tuple(
                self._piece(line, part) for part in entity.fragments if part.overlaps(on_line)
            )
            continues_before, continues_after = (
                extent.start < on_line.start,
                extent.end > on_line.end,
            )
            left = -overhang if continues_before else pieces[0].left
            right = (
                self.shaped.x_of(line, on_line.end) + overhang
                if continues_after
                else pieces[-1].right
            )
            yield EntityRow(drawn, line, pieces, left, right, continues_before, continues_after)

    def _piece(self, line: int, fragment: Fragment) -> FragmentBox:
        start, end = self.shaped.lines[line]
        left, right = (self.shaped.x_of(line, offset) for offset in fragment)
        return FragmentBox(fragment, left, right, fragment.start >= start, fragment.end <= end)

    def _with_caption(
        self,
        entity_row: EntityRow,
        last_fragments: list[tuple[int, float]],
        stemmed: list[EntityRow],
    ) -> EntityRow:
        """Add the chip under the last fragment, because the first one is often shared.

        It is indented where it would hide the stems that come down from the `stemmed` chips.
        """
        if not entity_row.pieces:
            return entity_row
        left, limit = entity_row.pieces[-1].left, self.width + self.metrics.right_margin / 3
        following = last_fragments[bisect_right(last_fragments, (entity_row.line, left)) :][:1]
        room = next((x for line, x in following if line == entity_row.line), limit) - left - 2
        caption = entity_row.drawn.caption
        if sum(self.metrics.part_widths(caption)) > room:
            caption = entity_row.drawn.brief
        width = sum(self.metrics.part_widths(caption))
        for x in sorted(one.chip_left for one in stemmed if one.line == entity_row.line):
            indented = x + 2.4 * self.metrics.arrow
            if x < left + width and left < indented < entity_row.pieces[-1].right:
                left = indented
        left = max(0.5, min(left + 0.5, limit - width))
        return replace(entity_row, caption=caption, chip_left=left, chip_right=left + width)


def _stacking_order(drawn: DrawnEntity) -> tuple[bool, int, int, str]:
    entity = drawn.entity
    return len(entity.fragments) > 1, entity.end, -entity.start, entity.label
