"""The dialog that shows what an import, export or removal did, or why it was refused."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFrame,
    QPlainTextEdit,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from app.formats import FaultyFilesError, Notice, Problem
from app.formats.core.notices import FEW_NAMES
from app.formats.core.problems import listed
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.import_export.flags import without_flags
from app.gui.theme import Role, plain_label, styled
from app.gui.widgets.controls import button, row_of
from app.workflow.import_export.summaries import Summary
from cner_model.text import Message

_WIDTH = 720
_MARGIN = 18
_DETAILS_HEIGHT = 190
_TALLEST_CONTENT = 460
_AROUND_CONTENT = 210
"""For the warnings and the details together, so that the dialog fits a screen 768 pixels high."""
_CAUSES_SHOWN = 3


class WarningText(NamedTuple):
    """The three lines of something that needs attention. The last two may be empty."""

    what: str
    names: str = ""
    remedy: str = ""


class ReportDialog(QDialog):
    """Shows a headline, what needs attention, and details that can be folded away.

    It is accepted when the person presses the button called `action`.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        headline: str,
        warnings: Sequence[WarningText],
        details: Iterable[str],
        action: str = "",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.warnings = warnings
        self.headline = plain_label(headline, "heading", wrap=True)
        self.details = QPlainTextEdit(
            "\n".join(details).strip(), readOnly=True, tabChangesFocus=True
        )
        self.details.setMinimumHeight(_DETAILS_HEIGHT)
        self.details_button = button("", self.toggle_details)
        self.close_button = button(tr("Close"), self.reject, "primary")
        self.action_button = button(action, self.accept)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, _MARGIN)
        layout.setSpacing(12)
        layout.addWidget(self.headline)
        self._warning_area, self._warnings_height = self._warning_list()
        for widget in (plain_label(tr("Needs attention"), "warning"), self._warning_area):
            layout.addWidget(widget)
            widget.setVisible(bool(warnings))
        layout.addWidget(self.details, 1)
        left = [self.details_button, button(tr("Copy"), self._copy)]
        layout.addLayout(row_of(left, [self.action_button, self.close_button]))
        self.details_button.setVisible(bool(self.details.toPlainText()))
        self.action_button.setVisible(bool(action))
        self.close_button.setDefault(True)
        self.close_button.setFocus()
        self._show_details(False)

    @property
    def text(self) -> str:
        """Everything that the dialog says, including the details."""
        warnings = (line for warning in self.warnings for line in warning)
        lines = (self.headline.text(), *warnings, self.details.toPlainText())
        return "\n".join(filter(None, lines))

    def toggle_details(self) -> None:
        self._show_details(self.details.isHidden())

    def _show_details(self, shown: bool) -> None:
        self.details.setVisible(shown)
        tallest = min(_TALLEST_CONTENT, self.screen().availableSize().height() - _AROUND_CONTENT)
        room = tallest - (_DETAILS_HEIGHT if shown else 0)
        self._warning_area.setFixedHeight(min(self._warnings_height, room))
        self.details_button.setText(tr("Hide details") if shown else tr("Details"))
        if layout := self.layout():
            layout.activate()
            fit_to_screen(self, _WIDTH, layout.totalHeightForWidth(_WIDTH))

    def _warning_list(self) -> tuple[QScrollArea, int]:
        """Return the scrolling list of warnings, and the height that shows them all."""
        cards = QWidget()
        column = QVBoxLayout(cards)
        column.setContentsMargins(0, 0, 0, 0)
        for warning in self.warnings:
            column.addWidget(_card(warning))
        area = styled(QScrollArea(self, widgetResizable=True), "bare")
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(cards)
        cards.ensurePolished()
        return area, max(cards.heightForWidth(_WIDTH - 2 * _MARGIN), 0) + 2

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.text)


def show_summary(parent: QWidget, title: str, summary: Summary, action: str = "") -> bool:
    """Show a result, and tell whether the person pressed the button called `action`."""
    warnings = [_warning_text(notice) for notice in summary.warnings]
    headline, details = without_flags(summary.headline), _detail_lines(summary)
    return _run(ReportDialog(parent, title, headline, warnings, details, action))


def show_refusal(parent: QWidget, error: FaultyFilesError) -> bool:
    """Show why nothing was imported, and tell whether the person chose to skip the problems."""
    problems = error.problems
    headline = tr("Nothing was imported. Problems found: {n}.", n=len(problems))
    warnings = problem_warnings(problems, _CAUSES_SHOWN)
    action = tr("Skip these and import the rest") if error.can_skip else ""
    return _run(
        ReportDialog(parent, tr("Import"), headline, warnings, _problem_lines(problems), action)
    )


def show_report(
    parent: QWidget, title: str, headline: str, lines: Iterable[str], action: str = ""
) -> bool:
    """Show a headline with all its lines in sight, and tell whether `action` was pressed."""
    dialog = ReportDialog(parent, title, headline, (), lines, action)
    if dialog.details.toPlainText():
        dialog.toggle_details()
        dialog.details_button.hide()
    return _run(dialog)


def message_lines(messages: Iterable[Message]) -> list[str]:
    return [without_flags(message) for message in messages]


def problem_warnings(problems: Sequence[Problem], most: int) -> list[WarningText]:
    """Describe the first problem of each kind, for up to `most` kinds."""
    kinds: dict[str, list[Problem]] = {}
    for problem in problems:
        kinds.setdefault(problem.cause.template, []).append(problem)
    warnings = []
    for first, *alike in list(kinds.values())[:most]:
        place = first.path.name
        if first.line is not None:
            place = tr("{file}, line {line}", file=place, line=first.line)
        if alike:
            place = tr("{place}, and {n:,} more like it", place=place, n=len(alike))
        warnings.append(WarningText(without_flags(first.cause), place))
    return warnings


def _run(dialog: ReportDialog) -> bool:
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def _card(warning: WarningText) -> QFrame:
    card = styled(QFrame(), "card")
    lines = QVBoxLayout(card)
    lines.setContentsMargins(12, 8, 12, 8)
    lines.setSpacing(2)
    roles: tuple[Role, ...] = ("", "muted", "")
    for text, role in zip(warning, roles, strict=True):
        if text:
            lines.addWidget(plain_label(text, role, wrap=True))
    return card


def _counted(notice: Notice) -> str:
    what = without_flags(notice.what)
    return tr("{what} ({count:,}).", what=what, count=notice.count) if notice.count else what


def _warning_text(notice: Notice) -> WarningText:
    remedy = without_flags(notice.remedy) if notice.remedy else ""
    return WarningText(_counted(notice), listed(notice.instances, FEW_NAMES), remedy)


def _detail_lines(summary: Summary) -> Iterator[str]:
    """Yield the routine facts, and then in full each list that was cut short."""
    long = [notice for notice in summary.notices if len(notice.instances) > FEW_NAMES]
    yield from (without_flags(one.statement()) for one in summary.details if one not in long)
    if summary.skipped:
        yield from ("", tr("Skipped ({n}):", n=len(summary.skipped)))
        yield from _problem_lines(summary.skipped)
    for notice in long:
        yield from ("", _counted(notice))
        yield from (f"    {instance}" for instance in notice.instances)
        if notice.count > len(notice.instances):
            yield "    …"


def _problem_lines(problems: Sequence[Problem]) -> Iterator[str]:
    """Yield each file's path once, with its problems under it."""
    for index, problem in enumerate(problems):
        if index == 0 or problem.path != problems[index - 1].path:
            yield str(problem.path)
        cause = without_flags(problem.cause)
        if problem.line is not None:
            cause = tr("Line {line}: {cause}", line=problem.line, cause=cause)
        yield f"    {cause}"
