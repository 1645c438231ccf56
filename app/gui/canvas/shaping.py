"""Wrap text into lines. This is the only module that deals with Qt's UTF-16 offsets."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QPainter, QTextLayout, QTextLine, QTextOption

from cner_model.text import Fragment
from cner_model.text.sentences import LINE_BREAKS

_DIRECTION_MARKS = [*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0x200E, 0x200F]
# Qt would drop, reorder or box these characters. Each gets one substitute, to keep the offsets.
_SHOWN_AS = (
    dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
    | dict.fromkeys(map(ord, LINE_BREAKS), "\u2028")
    | dict.fromkeys([ord("\r"), 0xFEFF, *_DIRECTION_MARKS], "\u200b")
)


class ShapedText:
    """A span of a record's text, wrapped into lines.

    All offsets, in arguments and results, count code points from the start of the record.
    """

    def __init__(self, text: str, span: Fragment, font: QFont, width: float) -> None:
        shown = span.of(text).translate(_SHOWN_AS)
        self._start = span.start
        self._units = [0, *accumulate(2 if ord(one) > 0xFFFF else 1 for one in shown)]
        self._layout = QTextLayout(shown, font)
        self._layout.setCacheEnabled(True)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        self._layout.setTextOption(option)
        self._lines: list[QTextLine] = []
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            self._lines.append(line)
        self._layout.endLayout()
        self.lines = [
            Fragment(
                self._offset(one.textStart()), self._offset(one.textStart() + one.textLength())
            )
            for one in self._lines
        ]

    def line_of(self, offset: int) -> int:
        return max(0, bisect_right(self.lines, offset, key=lambda line: line.start) - 1)

    def x_of(self, line: int, offset: int) -> float:
        start, end = self.lines[line]
        unit = self._units[min(max(offset, start), end) - self._start]
        x, _ = self._lines[line].cursorToX(unit)  # type: ignore[misc]
        return float(x)  # type: ignore[has-type]

    def boundary_at(self, line: int, x: float) -> int:
        """Return the offset between two characters that is nearest to `x`."""
        return self._offset(self._lines[line].xToCursor(x))

    def character_at(self, line: int, x: float) -> int | None:
        if not 0 <= x < self._lines[line].naturalTextWidth():
            return None
        unit = self._lines[line].xToCursor(x, QTextLine.CursorPosition.CursorOnCharacter)
        return min(self._offset(unit), self.lines[line].end - 1)

    def draw(self, painter: QPainter, line: int, baseline: float) -> None:
        self._lines[line].draw(painter, QPointF(0, baseline - self._lines[line].ascent()))

    def _offset(self, unit: int) -> int:
        return self._start + bisect_left(self._units, unit)
