"""Keep windows within the screen, which at 200% scaling may have room for only 960 by 500."""

from PySide6.QtCore import QMargins, QRect
from PySide6.QtWidgets import QDialog, QWidget

_FRAME = QMargins(5, 35, 5, 5)
"""Room for the title bar and the borders, whose size is unknown until a window is shown."""


def fit_to_screen(window: QWidget, width: int, height: int) -> None:
    """Give a window this size, or as much of it as the screen has room for."""
    room = (window.parentWidget() or window).screen().availableGeometry() - _FRAME
    window.resize(min(width, room.width()), min(height, room.height()))
    place = QRect(window.geometry())
    if window.isVisible():
        place.moveRight(min(place.right(), room.right()))
        place.moveBottom(min(place.bottom(), room.bottom()))
        place.moveTop(max(place.top(), room.top()))
        window.setGeometry(place)
    elif not isinstance(window, QDialog):
        # Qt places a dialog. Windows would put another large window partly off the screen.
        place.moveCenter(room.center())
        window.setGeometry(place)
