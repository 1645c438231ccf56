"""The commands that export a model file and show one's card."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from cner_model.model_file import SUFFIX, is_model_file
from cner_model.text import Message


def _export(context: WindowContext) -> None:
    from app.gui.import_export.reports import message_lines, show_report
    from app.workflow.model_files.exporting import export_model

    project, parent = context.session.project, context.widget
    proposed = (project.location.path or Path.home() / "CNER").with_suffix(SUFFIX)
    title, kind = tr("Export a model file"), tr("Model files (*.cnermodel)")
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(proposed), kind)
    if not chosen:
        return
    # The dialog has asked about replacing only the name that it returned.
    is_whole_name = is_model_file(chosen)
    out = Path(chosen if is_whole_name else chosen + SUFFIX)
    write = partial(export_model, project, out, is_whole_name)
    if summary := run_task(parent, title, write, session=context.session):
        lines = message_lines(notice.statement(0) for notice in summary.details)
        show_report(parent, title, translated(summary.headline), lines)


def _show_card(context: WindowContext) -> None:
    from app.gui.import_export.reports import message_lines, show_report
    from app.gui.start.model_choice import choose_model_file
    from app.workflow.model_files.card import card_lines

    project, parent = context.session.project, context.widget
    folder = project.location.path.parent if project.location.path else Path.home()
    if chosen := choose_model_file(parent, folder):
        path, file = chosen
        show_report(parent, tr("Model file"), path.name, message_lines(card_lines(file)))


COMMANDS: tuple[Command[WindowContext], ...] = (
    Command(
        "export_model",
        Message("Export a model file…"),
        _export,
        Menu.STUDY,
        "model_file",
        lead_only=True,
    ),
    Command(
        "describe_model",
        Message("Describe a model file…"),
        _show_card,
        Menu.STUDY,
        "model_file",
        lead_only=True,
    ),
)
