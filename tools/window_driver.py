"""Drive the main window with real mouse and key events, for tests, benchmarks and pictures."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from app.gui.canvas.caret import sentence_at
from app.gui.main_window.window import MainWindow
from cner_model.text import Fragment

CTRL, PLAIN = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier
SMALL_SCREEN = 1366, 704
"""The space that a screen of 1366 by 768 leaves beside a title bar and a task bar."""

Words = str | tuple[int, int]
"""Text to find from the current sentence onwards, or its offsets."""

_LEFT = Qt.MouseButton.LeftButton


def keep_preferences_in(folder: Path) -> None:
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


def wait_until(condition: Callable[[], object], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    QApplication.processEvents()
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The window did not get there.")
        time.sleep(0.01)
        QApplication.processEvents()


class WindowDriver:
    """Sends events where the window system would, so focus and shortcuts behave as for a user."""

    def __init__(self, window: MainWindow) -> None:
        self.window = window
        window.resize(*SMALL_SCREEN)
        window.show()
        self.return_to_window()

    def return_to_window(self) -> None:
        self.window.activateWindow()
        wait_until(lambda: QApplication.activeWindow() is self.window)

    def wait_until_idle(self) -> None:
        window = self.window
        wait_until(
            lambda: window.poller.is_idle and not window.workspace.deferred_refresh.isActive()
        )

    def press(self, *keys: str) -> None:
        for key in keys:
            both = QKeySequence(key)[0]  # type: ignore[index]
            target = QApplication.focusWindow() or self.window.windowHandle()
            QTest.keyClick(target, both.key(), both.keyboardModifiers())
            QApplication.processEvents()

    def drag(self, words: Words, modifiers: Qt.KeyboardModifier = PLAIN) -> None:
        start, end = self.span_of(words)
        index = self._sentence_at(start)
        point = self.window.canvas.point_of
        self.drag_between(
            point(index, start) + QPoint(1, 0),
            point(self._sentence_at(end - 1), end) - QPoint(1, 0),
            modifiers,
        )

    def click(self, words: Words, modifiers: Qt.KeyboardModifier = PLAIN) -> None:
        """Click just inside the first character of the words, which puts the caret before it."""
        start, _ = self.span_of(words)
        point = self.window.canvas.point_of(self._sentence_at(start), start) + QPoint(7, 0)
        self.drag_between(point, point, modifiers)

    def tag_of(self, words: Words) -> QPoint:
        """Return the middle of the tag of the visible entity whose last fragment is the words."""
        span, column = self.span_of(words), self.window.canvas.column
        assert column
        tags = (chip for drawn, chip in column.chips() if drawn.entity.fragments[-1] == span)
        return next(tags).center().toPoint() + QPoint(0, 2)

    def drag_between(
        self, start: QPoint, end: QPoint, modifiers: Qt.KeyboardModifier = PLAIN
    ) -> None:
        """Drag the mouse from one point of the canvas to another."""
        viewport, handle = self.window.canvas.viewport(), self.window.windowHandle()
        start, end = (viewport.mapTo(self.window, point) for point in (start, end))
        QTest.mousePress(handle, _LEFT, modifiers, start)
        QTest.mouseMove(handle, (start + end) / 2)
        QTest.mouseMove(handle, end)
        QTest.mouseRelease(handle, _LEFT, modifiers, end)
        QApplication.processEvents()

    def click_widget(self, widget: QWidget, at: QPoint | None = None) -> None:
        top = widget.window()
        point = widget.mapTo(top, at or widget.rect().center())
        QTest.mouseClick(top.windowHandle(), _LEFT, PLAIN, point)
        QApplication.processEvents()

    def span_of(self, words: Words) -> Fragment:
        page, sentence = self.window.editor_state.page, self.window.editor_state.sentence
        assert page
        assert sentence
        if not isinstance(words, str):
            return Fragment(*words)
        start = page.text.index(words, sentence.span.start)
        return Fragment(start, start + len(words))

    def _sentence_at(self, offset: int) -> int:
        assert self.window.editor_state.page
        return sentence_at(self.window.editor_state.page.spans, offset)
