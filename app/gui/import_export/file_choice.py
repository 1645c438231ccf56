"""The controls that choose the files to read, their format and their encoding."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QHBoxLayout, QLineEdit, QWidget

from app.formats import FORMATS
from app.gui.common.i18n import tr
from app.gui.common.preferences import Preference
from app.gui.import_export.controls import combo_box
from app.gui.import_export.format_titles import format_title
from app.gui.widgets.controls import button

_LAST_FOLDER = Preference("import_folder", str(Path.home()))
_ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "UTF-16 LE": "utf-16-le",
    "GBK / GB18030": "gb18030",
    "Big5": "big5",
    "Windows-1252": "cp1252",
}


class PathChooser(QWidget):
    """Buttons that ask for files or a folder, beside the names of the chosen ones."""

    chosen = Signal(list)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.paths: list[Path] = []
        self._title = title
        self._names = QLineEdit(readOnly=True, placeholderText=tr("No files chosen"))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(button(tr("Choose files…"), self._choose_files))
        row.addWidget(button(tr("Choose a folder…"), self._choose_folder))
        row.addWidget(self._names, 1)

    def show_paths(self, paths: Sequence[Path]) -> None:
        self.paths = list(paths)
        _LAST_FOLDER.set(str(paths[0].parent))
        self._names.setText(
            str(paths[0]) if len(paths) == 1 else "; ".join(path.name for path in paths)
        )
        self._names.setCursorPosition(0)

    def _choose_files(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, self._title, _LAST_FOLDER.get())[0]:
            self.chosen.emit([Path(name) for name in names])

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, self._title, _LAST_FOLDER.get()):
            self.chosen.emit([Path(name)])


def format_box() -> QComboBox:
    formats = sorted(
        ((format_title(name), name) for name in FORMATS), key=lambda one: one[0].lower()
    )
    box = combo_box([(tr("Detect"), None), *formats])
    box.setMaxVisibleItems(len(formats) + 1)
    return box


def encoding_box() -> QComboBox:
    return combo_box([(tr("Detect"), None), *_ENCODINGS.items()])
