"""Choose a model file, and match its labels with a new project's."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from app.gui.common.i18n import tr
from app.gui.common.tasks import run_task
from app.workflow.model_files.matching import match_labels
from cner_model.model_file import ModelFile
from cner_model.text import Label

_MOST_ROWS_SHOWN = 5


def choose_model_file(parent: QWidget, folder: Path) -> tuple[Path, ModelFile] | None:
    """Ask for a model file and read it. The result is None if the person cancels."""
    title = tr("Model file")
    chosen, _ = QFileDialog.getOpenFileName(
        parent, title, str(folder), tr("Model files (*.cnermodel)")
    )
    if not chosen:
        return None
    file = run_task(parent, title, lambda _: ModelFile.read(Path(chosen)), session=None)
    return (Path(chosen), file) if file else None


class MatchingTable(QTableWidget):
    """A row for each of the model's labels, with the project's label that it stands for."""

    def __init__(self) -> None:
        super().__init__(0, 2)
        self._boxes: dict[str, QComboBox] = {}
        self.setHorizontalHeaderLabels([tr("The model's label"), tr("Suggest it as")])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)

    @property
    def matches(self) -> dict[str, str]:
        """The project's label for each of the model's, or an empty id if it is left out."""
        return {label: box.currentData() for label, box in self._boxes.items()}

    def fill(self, of_model: Sequence[Label], of_project: Sequence[Label]) -> None:
        proposed, self._boxes = match_labels(of_model, of_project), {}
        self.setRowCount(0)
        self.setRowCount(len(of_model))
        for row, label in enumerate(of_model):
            box = self._boxes[label.id] = QComboBox()
            box.setAccessibleName(label.name)
            box.addItem(tr("Leave it out"), "")
            for one in of_project:
                box.addItem(one.name, one.id)
            box.setCurrentIndex(box.findData(proposed.get(label.id, "")))
            name = QTableWidgetItem(label.name)
            name.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.setItem(row, 0, name)
            self.setCellWidget(row, 1, box)
            self.setRowHeight(row, box.sizeHint().height())
        rows = sum(map(self.rowHeight, range(min(len(of_model), _MOST_ROWS_SHOWN))))
        heading = self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(heading + rows + 2 * self.frameWidth())
