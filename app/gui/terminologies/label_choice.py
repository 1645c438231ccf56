"""A list in which the lead ticks the labels that take a terminology's codes."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from app.gui.theme import swatch
from cner_model.text import Label


class LabelChoice(QListWidget):
    """Lists the labels, each with a tick box."""

    def __init__(self, labels: Sequence[Label]) -> None:
        super().__init__()
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self._items = {
            one.id: QListWidgetItem(swatch(one.colour), one.name, self) for one in labels
        }
        self.tick(())

    @property
    def ticked(self) -> list[str]:
        items = self._items.items()
        return [label_id for label_id, item in items if item.checkState() == Qt.CheckState.Checked]

    def tick(self, label_ids: Collection[str]) -> None:
        """Tick these labels alone, without emitting `itemChanged`."""
        self.blockSignals(True)
        for label_id, item in self._items.items():
            is_ticked = label_id in label_ids
            item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.blockSignals(False)
