"""The commands of the Study menu."""

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from cner_model.text import Message


def _label_notes(context: WindowContext) -> None:
    from app.gui.study.label_dialog import LabelDialog

    LabelDialog(context).open()


def _make_table(context: WindowContext, *, shows_last: bool = False) -> None:
    from app.gui.study.table_dialog import TableDialog

    # The dialog keeps its choices and its last table while the project is open.
    dialog = context.widget.findChild(TableDialog) or TableDialog(context)
    if shows_last and dialog.table:
        dialog.show_result()
    else:
        dialog.open()


def _list_checks(context: WindowContext) -> None:
    from app.gui.study.checks.check_list import CheckListDialog

    dialog = CheckListDialog(context)
    dialog.accepted.connect(lambda: _make_table(context, shows_last=True))
    dialog.open()


COMMANDS: tuple[Command[WindowContext], ...] = tuple(
    Command(name, title, run, Menu.STUDY, "study", lead_only=True)
    for name, title, run in (
        ("label_notes", Message("Label new notes…"), _label_notes),
        ("patient_table", Message("Table of patients…"), _make_table),
        ("column_checks", Message("Checks of columns…"), _list_checks),
    )
)
