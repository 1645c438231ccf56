"""Save the lead's figures as a workbook, in the interface's language."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import inform
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from cner_model.text import Progress


def save_report(context: WindowContext, parent: QWidget) -> None:
    project, viewer = context.session.project, context.session.annotator
    file = project.location.path
    name = tr("{project} report", project=file.stem if file else "CNER")
    proposed = (file.parent if file else Path.home()) / f"{name}.xlsx"
    title, kind = tr("Save as a workbook"), tr("Excel workbook (*.xlsx)")
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(proposed), kind)
    if not chosen:
        return
    # The dialog has asked about replacing only the name that it returned.
    is_whole_name = chosen.lower().endswith(".xlsx")
    out = Path(chosen if is_whole_name else f"{chosen}.xlsx")

    def write(progress: Progress) -> Path:
        from app.workflow.reports.report import write_report  # openpyxl is slow to import.

        write_report(
            project, viewer, out, overwrite=is_whole_name, translate=translated, progress=progress
        )
        return out

    if run_task(parent, title, write, session=context.session):
        inform(
            parent,
            tr(
                "Saved {out}. It quotes the records, so keep it as confidential as they are.",
                out=out,
            ),
        )
