"""Shows all of a patient's notes, with the keywords highlighted."""

from collections.abc import Iterable
from itertools import chain, pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from app.gui.common.preferences import ZOOM_PERCENT
from app.gui.theme import current_theme
from app.gui.widgets.table_view import highlight_colour
from app.workflow.study.checks.stored import Spans
from cner_model.text import Record

_POINTS = 12.5
_LINE_PERCENT = 135


class NotesView(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.keywords: list[QTextCursor] = []
        """A selection of each."""
        self._next = 0
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # An input method would take the keys that answer.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.document().setDocumentMargin(14)
        self._plain = QTextCharFormat()
        self._plain.setFontPointSize(_POINTS * ZOOM_PERCENT.get() / 100)
        self._marked, self._heading = QTextCharFormat(self._plain), QTextCharFormat()
        self._marked.setBackground(highlight_colour(current_theme()))
        self._heading.setFontWeight(QFont.Weight.Bold)
        self._heading.setForeground(QColor(current_theme().muted))

    def show_notes(self, notes: Iterable[tuple[Record, Spans]]) -> None:
        self.clear()
        cursor, lines = QTextCursor(self.document()), QTextBlockFormat()
        proportional = QTextBlockFormat.LineHeightTypes.ProportionalHeight
        lines.setLineHeight(_LINE_PERCENT, proportional.value)
        cursor.setBlockFormat(lines)
        places = [place for note in notes for place in self._write(cursor, *note)]
        self.keywords, self._next = [self._selection(*place) for place in places], 0
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def show_next_keyword(self) -> None:
        if self.keywords:
            self.setTextCursor(self.keywords[self._next])
            self._next = (self._next + 1) % len(self.keywords)
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect().top() - self.viewport().height() // 2)

    def _write(self, cursor: QTextCursor, record: Record, spans: Spans) -> list[tuple[int, int]]:
        """Add a record, and return its keywords' places, which Qt counts in UTF-16 units."""
        details = (f"{name}: {value}" for name, value in record.metadata.items() if value)
        cursor.insertText(" · ".join((record.name, *details)) + "\n", self._heading)
        sections = {section.start: section.name for section in record.sections}
        starts, places = {start for start, _ in spans}, []
        for start, end in pairwise(sorted({0, len(record.text), *sections, *chain(*spans)})):
            if start in sections:
                cursor.insertText(f"{sections[start]}  ", self._heading)
            before, is_keyword = cursor.position(), start in starts
            cursor.insertText(record.text[start:end], self._marked if is_keyword else self._plain)
            if is_keyword:
                places.append((before, cursor.position()))
        cursor.insertText("\n\n", self._plain)
        return places

    def _selection(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor
