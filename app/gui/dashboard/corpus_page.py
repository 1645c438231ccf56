"""The Corpus tab."""

from app.gui.common.attributes import attribute_name
from app.gui.common.i18n import tr
from app.gui.dashboard.cards import Card, DashboardPage, in_scroll_area
from app.gui.dashboard.charts.bars import Bar, BarChart
from app.gui.theme.chart_colours import GREY, faded, fixed
from app.gui.widgets.table_view import TableView
from app.workflow.reports.corpus_stats import SPLITS, LabelFigures
from app.workflow.reports.dashboard_data import LabellingFigures, ModelFigures
from app.workflow.reports.tables.corpus import attribute_table, label_table, split_table
from cner_model.text import Label


class CorpusPage(DashboardPage):
    """Shows the corpus's counts by split, label, contiguity and attribute."""

    def __init__(self) -> None:
        super().__init__()
        self.splits, self.labels = TableView(), TableView()
        self.attributes = TableView(
            tr("None of the confirmed entities has a label with attributes.")
        )
        self.bars = BarChart(tr("No entity is confirmed yet."), has_track=False)
        self.splits.fit_height(len(SPLITS))
        self._attribute_card = Card(tr("Attributes"), self.attributes)
        self.add_row(
            (Card(tr("Entities by label"), in_scroll_area(self.bars)), 3),
            (self._attribute_card, 2),
            stretch=6,
        )
        self.add_row((Card(tr("By label"), self.labels), 1), stretch=7)
        self.add_row((Card(tr("By split"), self.splits), 1))

    def show_labelling(self, labelling: LabellingFigures, models: ModelFigures) -> None:
        stats, labels = labelling.stats, labelling.labels
        self.splits.show_table(split_table(stats))
        self.splits.fit_height(len(SPLITS))
        self.labels.show_table(label_table(stats, labels))
        self.attributes.show_table(attribute_table(stats, labels, attribute_name))
        self._attribute_card.setVisible(any(label.attributes for label in labels.values()))
        most = max((stats.labels[label].entities for label in labels), default=0)
        self.bars.show_bars(
            [_bar(label, stats.labels[label.id], most) for label in labels.values() if most],
            [(tr("Contiguous"), GREY), (tr("Discontiguous"), faded(GREY))],
        )


def _bar(label: Label, figures: LabelFigures, most: int) -> Bar:
    colour_of, gapped = fixed(label.colour), figures.discontiguous
    remark = tr("{count} discontiguous", count=f"{gapped:,}") if gapped else ""
    return Bar(
        label.name,
        [((figures.entities - gapped) / most, colour_of), (gapped / most, faded(colour_of))],
        f"{figures.entities:,}",
        remark,
        tip=f"{label.name} {figures.entities:,}\n{remark}".strip(),
    )
