"""The model and the delegate of the search results."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from app.gui.common.attributes import AttributeChoice
from app.gui.common.i18n import tr
from app.gui.theme import current_theme, plain_tip, swatch
from app.workflow.annotation.search import SearchHit
from cner_model.text import Label

Index = QModelIndex | QPersistentModelIndex
RECORD, CONTEXT, LABEL, STATE = range(4)

_ROOT = QModelIndex()


class HitModel(QAbstractTableModel):
    """A table model of search hits, each with its context and a tick box."""

    def __init__(self) -> None:
        super().__init__()
        self.hits: list[SearchHit] = []
        self.labels: dict[str, Label] = {}
        self._ticked: set[int] = set()

    @property
    def ticked(self) -> list[SearchHit]:
        return [self.hits[row] for row in sorted(self._ticked)]

    def clear(self, labels: Sequence[Label]) -> None:
        self.beginResetModel()
        self.hits, self._ticked = [], set()
        self.labels = {label.id: label for label in labels}
        self.endResetModel()

    def extend(self, hits: Sequence[SearchHit]) -> None:
        if hits:
            self.beginInsertRows(_ROOT, len(self.hits), len(self.hits) + len(hits) - 1)
            self.hits += hits
            self.endInsertRows()

    def tick_all(self, ticked: bool) -> None:
        """Tick or untick all hits. Hits inside a longer entity must be ticked one by one."""
        self._ticked = {row for row, hit in enumerate(self.hits) if ticked and not hit.inside}
        if self.hits:
            self.dataChanged.emit(self.index(0, RECORD), self.index(len(self.hits) - 1, RECORD))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.hits)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return STATE + 1

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        return (tr("Record"), tr("In context"), tr("Label"), tr("State"))[section]

    def flags(self, index: Index) -> Qt.ItemFlag:
        tickable = Qt.ItemFlag.ItemIsUserCheckable
        return super().flags(index) | (tickable if index.column() == RECORD else Qt.ItemFlag(0))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        hit, column = self.hits[index.row()], index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            state = tr("Confirmed") if hit.confirmed else tr("Unconfirmed")
            return (hit.record_name, "", self._label_text(hit), state)[column]
        if role == Qt.ItemDataRole.ToolTipRole and column in (RECORD, CONTEXT):
            return plain_tip(hit.sentence_text if column == CONTEXT else hit.record_name)
        if role == Qt.ItemDataRole.CheckStateRole and column == RECORD:
            ticked = index.row() in self._ticked
            return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.DecorationRole and column == LABEL and hit.entity:
            return swatch(self.labels[hit.entity.label].colour)
        return None

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self._ticked ^= {index.row()}
        self.dataChanged.emit(index, index)
        return True

    def _label_text(self, hit: SearchHit) -> str:
        if hit.inside:
            return tr("inside {label}", label=self.labels[hit.inside.label].name)
        if hit.entity is None:
            return ""
        values = (AttributeChoice(*pair).name for pair in hit.entity.attributes.items())
        return " · ".join([self.labels[hit.entity.label].name, *values])


class ContextDelegate(QStyledItemDelegate):
    """Paints each hit in its sentence, aligned in the middle of the column."""

    def __init__(self, table: HitModel) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        hit, theme = self._table.hits[index.row()], current_theme()
        text = "".join(" " if char.isspace() else char for char in hit.sentence_text)
        fragments = [fragment.shifted(-hit.sentence.span.start) for fragment in hit.fragments]
        metrics, cell = QFontMetricsF(option.font), QRectF(option.rect).adjusted(6, 0, -6, 0)
        start = fragments[0].start if fragments else 0
        x = cell.left() + (cell.width() * 0.42 if fragments else 0)
        before = metrics.elidedText(text[:start], Qt.TextElideMode.ElideLeft, x - cell.left())
        x -= metrics.horizontalAdvance(before)
        pieces = [(before, False)]
        for fragment in fragments:
            pieces += [(text[start : fragment.start], False), (fragment.of(text), True)]
            start = fragment.end
        colour = self._table.labels[hit.entity.label].colour if hit.entity else theme.accent
        painter.save()
        painter.setClipRect(cell)
        painter.setPen(QColor(theme.text))
        for piece, is_hit in (*pieces, (text[start:], False)):
            fitting = metrics.elidedText(piece, Qt.TextElideMode.ElideRight, cell.right() - x + 1)
            box = QRectF(x, cell.top() + 3, metrics.horizontalAdvance(fitting), cell.height() - 6)
            if is_hit:
                painter.fillRect(box, QColor(theme.tint(colour, 0.38)))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, fitting)
            x = box.right()
        painter.restore()
