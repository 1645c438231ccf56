"""Give widgets the roles that the style sheet defines, and make plain-text labels."""

from html import escape
from typing import Literal, TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

Role = Literal[
    "",
    "title",
    "subtitle",
    "heading",
    "muted",
    "success",
    "warning",
    "danger",
    "notice",
    "key",
    "primary",
    "flat",
    "card",
    "bar",
    "lit",
    "rule",
    "bare",
]
AnyWidget = TypeVar("AnyWidget", bound=QWidget)


def styled(widget: AnyWidget, role: Role) -> AnyWidget:
    """Set a widget's role in the style sheet, and return the widget."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
    return widget


def plain_label(text: str = "", role: Role = "", *, wrap: bool = False) -> QLabel:
    """Make a label that never interprets its text as markup."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setText(text)
    return styled(label, role)


def plain_tip(text: str) -> str:
    """Escape text for a tooltip, because tooltips have no plain-text mode."""
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def swatch(colour: str) -> QIcon:
    """Make an icon of a label's colour, for lists and menus."""
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(8, 8, 48, 48), 14, 14)
    return QIcon(pixmap)
