"""The dialog that shows how closely each pair of annotators agrees."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox, QDialog, QVBoxLayout

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import inform
from app.gui.common.i18n import tr, translated
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import run_task
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.table_view import TableView
from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Table
from app.workflow.team.agreement import KIND_NAMES, Figures, Pair, agreement
from cner_model.text import Message

_RATIOS = (
    Column(Message("Strict F1"), ColumnKind.SHARE),
    Column(Message("Relaxed F1"), ColumnKind.SHARE),
    Column(Message("Kappa"), ColumnKind.RATIO),
    Column(Message("Attribute agreement"), ColumnKind.SHARE),
)
_OF_PAIRS = (Column(Message("People"), ColumnKind.PROSE), Column(Message("Sentences")), *_RATIOS)
_OF_LABELS = (
    Column(Message("Label"), ColumnKind.PROSE),
    Column(Message("Entities of each")),
    *_RATIOS,
)


def show_agreement(context: WindowContext) -> None:
    work = partial(agreement, context.session.project, viewer=context.session.annotator)
    pairs = run_task(context.widget, tr("Agreement"), work, session=context.session)
    if pairs:
        dialog = AgreementDialog(context, pairs)
        dialog.exec()
        dialog.deleteLater()
    elif pairs is not None:
        advice = tr(
            "No sentence has been confirmed by two people yet. Assign a share of the records to "
            "two, and merge their packs."
        )
        inform(context.widget, advice)


class AgreementDialog(QDialog):
    """Lists the pairs of annotators, and the selected pair's agreement by label."""

    def __init__(self, context: WindowContext, pairs: Sequence[Pair]) -> None:
        super().__init__(context.widget)
        self._labels = context.session.labels
        self._groups = [[(pair, pair.together) for pair in pairs]]
        self.setWindowTitle(tr("Agreement"))
        fit_to_screen(self, 860, 580)
        self.kind = QComboBox()
        self.kind.addItem(tr("Without suggestions"))
        for kind, name in KIND_NAMES.items():
            if group := [(pair, pair.by_kind[kind]) for pair in pairs if kind in pair.by_kind]:
                self._groups.append(group)
                self.kind.addItem(translated(name))
        self.pairs, self.labels = TableView(), TableView(tr("No entities to compare."))
        self.detail = plain_label("", "heading")
        key = tr(
            "Strict F1 needs the same label and fragments; relaxed F1, the same label and a "
            "shared character. Kappa compares characters and allows for chance. "
            "Suggestions make people agree more, so work done with them is shown "
            "separately."
        )
        self.remark = plain_label("", "warning", wrap=True)
        heading = plain_label(tr("On the sentences that both confirmed"), "heading")
        layout = QVBoxLayout(self)
        layout.addLayout(row_of([heading], [self.kind]))
        layout.addWidget(self.pairs, 2)
        layout.addWidget(self.remark)
        layout.addWidget(self.detail)
        layout.addWidget(self.labels, 3)
        layout.addWidget(plain_label(key, "muted", wrap=True))
        layout.addLayout(row_of([], [button(tr("Close"), self.accept, "primary")]))
        self.kind.currentIndexChanged.connect(self._show_pairs)
        self.pairs.moved.connect(self._show_labels)
        self._show_pairs()
        self.pairs.setFocus()

    @property
    def _group(self) -> list[tuple[Pair, Figures]]:
        return self._groups[self.kind.currentIndex()]

    def _show_pairs(self) -> None:
        rows: list[list[Cell]] = [
            [_names(pair), figures.sentences, *figures.overall.ratios]
            for pair, figures in self._group
        ]
        self.pairs.show_table(Table(Message("Agreement"), _OF_PAIRS, rows), 0)

    def _show_labels(self) -> None:
        pair, figures = self._group[self.pairs.row or 0]
        rows: list[list[Cell]] = [
            [label.name, f"{one.entities_a} / {one.entities_b}", *one.ratios]
            for label in self._labels
            if (one := figures.by_label.get(label.id))
        ]
        rows += [
            [layer.title, f"{one.count_a} / {one.count_b}", one.f1, None, None, None]
            for layer, one in figures.other_layers
        ]
        remark = pair.remark if figures is pair.together else None
        self.remark.setText(translated(remark) if remark else "")
        self.remark.setVisible(remark is not None)
        self.detail.setText(tr("{people}, by label", people=_names(pair)))
        self.labels.show_table(Table(Message("Agreement"), _OF_LABELS, rows))


def _names(pair: Pair) -> Message:
    return Message("{a} and {b}", a=pair.a, b=pair.b)
