"""The menu commands that import, export, undo an import and purge a record."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from cner_model.text import Message


def import_paths(context: WindowContext, paths: Sequence[Path] = ()) -> None:
    """Open the import dialog on files and folders, such as those dropped on the window."""
    from app.gui.import_export.import_dialog import ImportDialog

    dialog = ImportDialog(context)
    dialog.open()
    if paths:
        dialog.set_paths(paths)


def may_close(window: QWidget) -> bool:
    """Tell whether the window may close its project. If an import is running, ask first."""
    from app.gui.import_export.import_bar import confirm_stopping_import

    return confirm_stopping_import(window)


def _export(context: WindowContext) -> None:
    from app.gui.import_export.export_dialog import ExportDialog

    ExportDialog(context).open()


def _show_imports(context: WindowContext) -> None:
    from app.gui.import_export.removal_dialogs import PastImportsDialog

    PastImportsDialog(context).open()


def _purge(context: WindowContext) -> None:
    from app.gui.import_export.removal_dialogs import purge_current_record

    purge_current_record(context)


COMMANDS: tuple[Command[WindowContext], ...] = (
    Command(
        "import",
        Message("Import…"),
        import_paths,
        Menu.FILE,
        "import_export",
        ("Ctrl+I",),
        lead_only=True,
    ),
    Command(
        "export",
        Message("Export…"),
        _export,
        Menu.FILE,
        "import_export",
        ("Ctrl+E",),
        lead_only=True,
    ),
    Command(
        "undo_import",
        Message("Undo an import…"),
        _show_imports,
        Menu.PROJECT,
        "removal",
        lead_only=True,
    ),
    Command(
        "purge",
        Message("Purge this record…"),
        _purge,
        Menu.PROJECT,
        "removal",
        lead_only=True,
        available=lambda context: context.current_sentence is not None,
    ),
)
