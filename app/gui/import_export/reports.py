"""What an import, export or removal did, or why it did nothing."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QVBoxLayout, QWidget

from app.formats import Problem, Written
from app.gui.common.i18n import tr
from app.gui.import_export.parts import worded
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from cner_model.text import Message


class ReportDialog(QDialog):
    """With an `action`, it is accepted when the person chooses that."""

    def __init__(
        self, parent: QWidget, title: str, headline: str, lines: Iterable[str], action: str = ""
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(720, 400)
        self.headline = plain_label(headline, "heading", wrap=True)
        self.details = QPlainTextEdit("\n".join(lines).strip(), readOnly=True, tabChangesFocus=True)
        self.details.setVisible(bool(self.details.toPlainText()))
        self.close_button = button(tr("Close"), self.reject, "" if action else "primary")
        self.action_button = button(action, self.accept, "primary")
        self.action_button.setVisible(bool(action))
        layout = QVBoxLayout(self)
        layout.addWidget(self.headline)
        layout.addWidget(self.details, 1)
        layout.addLayout(
            row_of([button(tr("Copy"), self._copy)], [self.action_button, self.close_button])
        )
        self.close_button.setDefault(True)
        self.close_button.setFocus()
        if self.details.isHidden():
            self.resize(self.width(), self.minimumSizeHint().height())

    def _copy(self) -> None:
        QApplication.clipboard().setText(f"{self.headline.text()}\n{self.details.toPlainText()}")


def show_report(
    parent: QWidget, title: str, headline: str, lines: Iterable[str], action: str = ""
) -> bool:
    dialog = ReportDialog(parent, title, headline, lines, action)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def message_lines(messages: Iterable[Message]) -> list[str]:
    return [worded(message) for message in messages]


def problem_lines(problems: Sequence[Problem]) -> list[str]:
    """Each file once, with its problems under it."""
    lines = []
    for index, problem in enumerate(problems):
        if index == 0 or problem.path != problems[index - 1].path:
            lines += ["", str(problem.path)]
        lines.append(f"    {cause_with_line(problem)}")
    return lines


def cause_with_line(problem: Problem) -> str:
    cause = worded(problem.cause)
    return (
        cause
        if problem.line is None
        else tr("Line {line}: {cause}", line=problem.line, cause=cause)
    )


def loss_lines(written: Written) -> list[str]:
    lines = []
    for loss in written.losses:
        shown = written.named(loss)
        lines += ["", tr("{what} ({count})", what=loss.what, count=loss.count)]
        lines += [f"    {instance}" for instance in shown]
        lines += ["    …"] * (0 < len(shown) < loss.count)
    return lines
