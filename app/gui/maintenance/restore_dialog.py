"""The dialog for choosing a backup to restore."""

from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.theme import plain_label, styled
from app.workflow.files.backups import Backup, list_backups

_PATH = Qt.ItemDataRole.UserRole


def choose_backup(parent: QWidget | None, project: Path) -> Path | None:
    dialog = RestoreDialog(parent, project)
    dialog.exec()
    dialog.deleteLater()
    return dialog.chosen


class RestoreDialog(QDialog):
    """Lists a project's backups, and lets the user choose one of them or another file."""

    def __init__(self, parent: QWidget | None, project: Path) -> None:
        super().__init__(parent)
        self.chosen: Path | None = None
        self._project = project
        self.setWindowTitle(tr("Restore a backup"))
        fit_to_screen(self, 600, 400)
        backups = [backup for backup in list_backups(project) if backup.reason != "damaged"]
        self.table = _table(backups)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        other = buttons.addButton(tr("Another file…"), QDialogButtonBox.ButtonRole.ResetRole)
        restore = buttons.addButton(tr("Restore"), QDialogButtonBox.ButtonRole.AcceptRole)
        styled(restore, "primary").setEnabled(bool(backups))
        other.clicked.connect(self._browse)
        buttons.accepted.connect(self._take_selected)
        buttons.rejected.connect(self.reject)
        explanation = tr(
            "The project “{name}” will go back to the moment that you choose. Its current "
            "state is saved beside the backups first.",
            name=project.stem,
        )
        nothing = tr("This project has no backups yet. If you kept one elsewhere, choose its file.")
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(explanation if backups else nothing, wrap=True))
        layout.addWidget(self.table)
        layout.addWidget(buttons)

    def _take_selected(self) -> None:
        if row := self.table.currentItem():
            self.chosen = Path(row.data(0, _PATH))
            self.accept()

    def _browse(self) -> None:
        folder, kinds = str(self._project.parent), tr("Projects (*.cner);;All files (*)")
        chosen, _ = QFileDialog.getOpenFileName(self, tr("Restore a backup"), folder, kinds)
        if chosen:
            self.chosen = Path(chosen)
            self.accept()


def _table(backups: list[Backup]) -> QTreeWidget:
    reasons = {
        "automatic": tr("Automatic backup"),
        "manual": tr("Backup on request"),
        "migration": tr("Before an update"),
        "replaced": tr("Before a restore"),
    }
    table = QTreeWidget()
    table.setRootIsDecorated(False)
    table.setHeaderLabels([tr("Taken at"), tr("Reason for the backup"), tr("Size")])
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    for backup in backups:
        size = QLocale().formattedDataSize(
            backup.path.stat().st_size, 1, QLocale.DataSizeFormat.DataSizeSIFormat
        )
        row = QTreeWidgetItem(table, [f"{backup.taken:%F %T}", reasons[backup.reason], size])
        row.setData(0, _PATH, str(backup.path))
    if first := table.topLevelItem(0):
        table.setCurrentItem(first)
    return table
