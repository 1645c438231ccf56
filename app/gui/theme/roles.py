"""Give a widget one of the looks that the style sheet knows."""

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
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
    return widget


def plain_label(text: str = "", role: Role = "", *, wrap: bool = False) -> QLabel:
    """A label that never takes its text for markup."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setText(text)
    return styled(label, role)


def plain_tip(text: str) -> str:
    """A tooltip that shows the text as typed. Tooltips have no plain mode."""
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def swatch(colour: str) -> QIcon:
    """A rounded square of a label's colour, for lists and menus."""
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(8, 8, 48, 48), 14, 14)
    return QIcon(pixmap)
