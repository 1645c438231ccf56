"""A button that shows its keyboard shortcut."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from app.gui.theme import Theme, blend, current_theme
from app.gui.theme.drawing import draw_rounded_rect, translucent

_PADDING = 6
_LONGEST_TEXT = 200


class KeyButton(QAbstractButton):
    """A button with its key drawn beside its text. It leaves the focus on the canvas."""

    def __init__(self, text: str, key: str, *, colour: str = "", primary: bool = False) -> None:
        super().__init__()
        self.setText(text)
        self._key = key
        self._colour = colour
        self._primary = primary
        self._chosen = self._is_suggestion = False
        self._key_font = self.font()
        self._key_font.setPixelSize(11)
        cap_width = max(18, QFontMetrics(self._key_font).horizontalAdvance(key) + 9)
        self._cap_width = cap_width if key or colour else 0
        self._text_left = _PADDING + (self._cap_width + 5 if self._cap_width else 3)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(text)
        # Qt would make a shortcut of an ampersand in a label's name.
        self.setShortcut("")

    def on_click(self, act: Callable[[], None]) -> None:
        self.clicked.connect(lambda: act())

    def set_chosen(self, chosen: bool, *, is_suggestion: bool = False) -> None:
        """Outline the button, with dashes if the choice is only suggested."""
        if (chosen, is_suggestion) != (self._chosen, self._is_suggestion):
            self._chosen, self._is_suggestion = chosen, is_suggestion
            self.update()

    def sizeHint(self) -> QSize:
        text = min(self.fontMetrics().horizontalAdvance(self.text()), _LONGEST_TEXT)
        height = max(self.fontMetrics().height(), 20) + 8
        return QSize(self._text_left + text + _PADDING + 3, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        fill, text_colour = self._colours(theme)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            edge = theme.text_colour(self._colour) if self._colour else theme.accent
            line = Qt.PenStyle.DashLine if self._is_suggestion else Qt.PenStyle.SolidLine
            pen = QPen(QColor(edge), 1.5, line) if self._chosen else None
            draw_rounded_rect(painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), fill, pen)
            self._paint_key(painter, theme)
            painter.setFont(self.font())
            painter.setPen(QColor(text_colour))
            box = self.rect().adjusted(self._text_left, 0, 0, -1)
            text = self.fontMetrics().elidedText(
                self.text(), Qt.TextElideMode.ElideRight, box.width()
            )
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)

    def _colours(self, theme: Theme) -> tuple[QColor | None, str]:
        is_hovered = self.underMouse() and self.isEnabled()
        if self._primary:
            return QColor(blend(theme.accent, theme.text, 0.18 * is_hovered)), theme.on_accent
        if self._colour:
            return QColor(
                theme.tint(theme.fill_colours(self._colour)[0], 0.32 if is_hovered else 0.16)
            ), theme.text
        if self._chosen and not self._is_suggestion:
            return QColor(theme.accent_soft), theme.text
        return QColor(theme.hover) if is_hovered else None, theme.text

    def _paint_key(self, painter: QPainter, theme: Theme) -> None:
        if not self._cap_width:
            return
        cap = QRectF(_PADDING + 0.5, self.height() // 2 - 8.5, self._cap_width - 1, 17)
        if self._colour:
            fill, text_colour = theme.fill_colours(self._colour)
            draw_rounded_rect(painter, cap, QColor(fill))
        else:
            text_colour = theme.on_accent if self._primary else theme.muted
            draw_rounded_rect(painter, cap, None, QPen(translucent(text_colour, 0.5), 1))
        painter.setFont(self._key_font)
        painter.setPen(QColor(text_colour))
        painter.drawText(cap.translated(0, -0.5), Qt.AlignmentFlag.AlignCenter, self._key)
