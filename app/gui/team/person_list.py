"""A list widget for choosing people."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from app.workflow.core.people import Annotator


class PersonList(QListWidget):
    """Lists people, each with a tick box."""

    def __init__(self, everyone: Sequence[Annotator], ticked: Collection[Annotator]) -> None:
        super().__init__()
        self._everyone = everyone
        for person in everyone:
            row = QListWidgetItem(person.name, self)
            row.setCheckState(
                Qt.CheckState.Checked if person in ticked else Qt.CheckState.Unchecked
            )

    @property
    def ticked(self) -> list[Annotator]:
        return [
            person
            for row, person in enumerate(self._everyone)
            if self.item(row).checkState() == Qt.CheckState.Checked
        ]

    def remark(self, about: Callable[[Annotator], str]) -> None:
        """Show a remark after each ticked name."""
        ticked = self.ticked
        self.blockSignals(True)
        for row, person in enumerate(self._everyone):
            remark = about(person) if person in ticked else ""
            self.item(row).setText(f"{person.name}  —  {remark}" if remark else person.name)
        self.blockSignals(False)
