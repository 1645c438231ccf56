"""The welcome screen's list of recent projects."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from app.gui.common.i18n import tr
from app.gui.start.recent import forget, recent_projects
from app.gui.theme import current_theme, plain_tip, styled
from cner.store.location import Location

Index = QModelIndex | QPersistentModelIndex
_ADDRESS = Qt.ItemDataRole.UserRole


class RecentList(QListWidget):
    """Lists the recent projects, and lets the user open or remove one."""

    chosen = Signal(Location)
    emptied = Signal()

    def __init__(self) -> None:
        super().__init__()
        styled(self, "bare")
        self.setAccessibleName(tr("Recent projects"))
        self.setItemDelegate(_RecentProjectDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        remove = self.addAction(tr("Remove from this list"))
        remove.setShortcut(QKeySequence.StandardKey.Delete)
        remove.triggered.connect(self._forget_current)
        self.itemActivated.connect(self._choose)
        for location in recent_projects():
            item = QListWidgetItem(location.name, self)
            item.setData(_ADDRESS, str(location))
            item.setToolTip(plain_tip(str(location)))
        self.setCurrentRow(0)

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(Location.parse(item.data(_ADDRESS)))

    def _forget_current(self) -> None:
        if item := self.takeItem(self.currentRow()):
            forget(Location.parse(item.data(_ADDRESS)))
        if not self.count():
            self.emptied.emit()


class _RecentProjectDelegate(QStyledItemDelegate):
    """Paints a project's name above its location."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme = current_theme()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_selected = option.state & QStyle.StateFlag.State_Selected
        if is_selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent_soft if is_selected else theme.hover))
            painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 6, 6)
        room = option.rect.adjusted(12, 7, -12, -7)
        lines = (
            (index.data(), theme.text, QFont.Weight.DemiBold, Qt.AlignmentFlag.AlignTop),
            (index.data(_ADDRESS), theme.muted, QFont.Weight.Normal, Qt.AlignmentFlag.AlignBottom),
        )
        for text, colour, weight, side in lines:
            font = QFont(option.font)
            font.setWeight(weight)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            fitted = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideMiddle, room.width()
            )
            painter.drawText(room, side | Qt.AlignmentFlag.AlignLeft, fitted)
        painter.restore()
