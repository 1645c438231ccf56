"""The vertical layout and scrolling of a record's sentences."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF

from app.gui.canvas.caret import sentence_at
from app.gui.canvas.content import CanvasContent, DrawnEntity
from app.gui.canvas.metrics import Metrics
from app.gui.canvas.sentence_layout import SentenceLayout
from cner_model.text import Fragment

MARGIN = 10
_LAYOUTS_KEPT = 200
_TAIL_SHARE = 0.5
_READING_HEIGHT = 0.28


class PlacedSentence(NamedTuple):
    """A laid-out sentence with its index and its vertical position in the viewport."""

    number: int
    top: float
    layout: SentenceLayout


class SentenceColumn:
    """Stacks the sentences vertically, and lays out only the visible ones.

    The heights of the others are estimated. The scroll position is kept relative to the first
    visible sentence, so correcting an estimate moves nothing on screen.
    """

    def __init__(self, page: CanvasContent, metrics: Metrics, width: float, height: float) -> None:
        self.page = page
        self.metrics = metrics
        self.width = max(width, 60)
        self.height = height
        self.first = 0
        self.first_top: float = MARGIN
        self._layouts: dict[int, SentenceLayout] = {}
        self._heights = [self._estimate_height(span) for span in page.spans]
        self._headings = {
            self._first_sentence_from(start): name for name, start, _ in page.sections if name
        }

    @property
    def tail(self) -> float:
        """Empty space after the last sentence, so that it too can scroll up to reading height."""
        return _TAIL_SHARE * self.height

    @property
    def position(self) -> float:
        return sum(self._heights[: self.first]) + MARGIN - self.first_top

    @property
    def length(self) -> float:
        return sum(self._heights) + MARGIN + self.tail

    def layout(self, index: int) -> SentenceLayout:
        """Return a sentence's layout, from the cache if the sentence has not changed."""
        sentence = self.page.sentence(index)
        layout = self._layouts.get(index)
        if layout is None or (layout.sentence is not sentence and layout.sentence != sentence):
            if len(self._layouts) > _LAYOUTS_KEPT:
                self._layouts.clear()
            heading = self._headings.get(index, "")
            layout = SentenceLayout(self.page.text, sentence, heading, self.metrics, self.width)
            self._layouts[index], self._heights[index] = layout, layout.height
        layout.sentence = sentence
        return layout

    def visible_sentences(self) -> Iterator[PlacedSentence]:
        index, top = self.first, self.first_top
        while index < len(self._heights) and top < self.height:
            layout = self.layout(index)
            yield PlacedSentence(index, top, layout)
            index, top = index + 1, top + layout.height

    def nearest(self, y: float) -> PlacedSentence | None:
        """Return the visible sentence that is nearest to a vertical position."""
        placed = None
        for placed in self.visible_sentences():
            if y < placed.top + placed.layout.height:
                break
        return placed

    def placed(self, index: int) -> PlacedSentence | None:
        """Return the sentence with this index if it is visible."""
        return next((one for one in self.visible_sentences() if one.number == index), None)

    def chips(self) -> Iterator[tuple[DrawnEntity, QRectF]]:
        """Yield each visible entity with its chip's rectangle in the viewport."""
        for _, top, layout in self.visible_sentences():
            for entity_row in layout.anchor_rows.values():
                chip = layout.chip(entity_row).translated(self.metrics.gutter, round(top))
                if 0 <= chip.center().y() < self.height:
                    yield entity_row.drawn, chip

    def offset_beside(self, index: int, offset: int, step: int) -> int:
        """Return the offset one line above or below, which may be in another sentence."""
        shaped = self.layout(index).shaped
        line = shaped.line_of(offset)
        x, line = shaped.x_of(line, offset), line + step
        if not 0 <= line < len(shaped.lines):
            if not 0 <= index + step < len(self._heights):
                return offset
            shaped = self.layout(index + step).shaped
            line = 0 if step > 0 else len(shaped.lines) - 1
        # The end of one line is the start of the next, and would be drawn there.
        return min(shaped.boundary_at(line, x), shaped.lines[line].end - 1)

    def place(self, index: int, top: float) -> None:
        """Scroll so that a sentence starts at `top`, as far as the record's ends allow."""
        if not self._heights:
            return
        self.first, self.first_top = min(index, len(self._heights) - 1), top
        self._update_first_visible()
        *_, last = self.visible_sentences()
        slack = self.height - self.tail - last.top - last.layout.height
        if last.number == len(self._heights) - 1 and slack > 0:
            self.first_top += slack
            self._update_first_visible()

    def scroll_to_reading_height(self, index: int) -> None:
        """Scroll a sentence to a fixed height, so that the reader always finds it there."""
        spare = self.height - self.layout(index).height
        self.place(index, max(MARGIN, min(_READING_HEIGHT * self.height, spare - MARGIN)))

    def scroll_by(self, distance: float) -> None:
        self.place(self.first, self.first_top - distance)

    def scroll_to(self, position: float) -> None:
        index = 0
        while index < len(self._heights) - 1 and position >= self._heights[index]:
            position -= self._heights[index]
            index += 1
        self.place(index, MARGIN - position)

    def _update_first_visible(self) -> None:
        while self.first > 0 and self.first_top > 0:
            self.first -= 1
            self.first_top -= self.layout(self.first).height
        while self.first < len(self._heights) - 1:
            height = self.layout(self.first).height
            if self.first_top + height > 0:
                break
            self.first, self.first_top = self.first + 1, self.first_top + height
        self.first_top = min(self.first_top, MARGIN, self.height - 1)

    def _estimate_height(self, span: Fragment) -> int:
        metrics = self.metrics
        lines = ceil((span.end - span.start) * 16 * metrics.zoom / self.width)
        pitch = metrics.text_height + metrics.lane_height + metrics.line_gap
        return lines * pitch + metrics.padding + metrics.line_gap

    def _first_sentence_from(self, offset: int) -> int:
        spans = self.page.spans
        index = sentence_at(spans, offset)
        return index + 1 if spans and spans[index].end <= offset else index
