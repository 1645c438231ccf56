"""The Corpus tab."""

from collections.abc import Mapping

from PySide6.QtWidgets import QTabWidget, QWidget

from app.gui.common.attributes import attribute_name
from app.gui.common.i18n import tr, translated
from app.gui.dashboard.cards import Card, DashboardPage, in_scroll_area
from app.gui.dashboard.charts.bars import Bar, BarChart
from app.gui.theme.chart_colours import GREY, faded, fixed
from app.gui.widgets.table_view import TableView
from app.workflow.core.layers import ATTRIBUTES, Layer
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.reports.corpus_stats import SPLITS
from app.workflow.reports.dashboard_data import CorpusFigures, LabellingFigures
from app.workflow.reports.entity_stats import LabelFigures
from app.workflow.reports.layer_stats import LayerStats
from app.workflow.reports.tables.corpus import attribute_table, label_table, split_table
from app.workflow.reports.tables.layers import confirmed_in, link_tables
from cner_model.text import Label


class CorpusPage(DashboardPage):
    """Shows the corpus's counts by split, label, contiguity, attribute, relation and code."""

    def __init__(self) -> None:
        super().__init__()
        self.splits, self.labels = TableView(), TableView()
        self.attributes = TableView(
            tr("None of the confirmed entities has a label with attributes.")
        )
        self.bars = BarChart(tr("No entity is confirmed yet."), has_track=False)
        self.splits.fit_height(len(SPLITS))
        no_links = tr("There are none yet.")
        self.links: dict[Layer, TableView] = {one: TableView(no_links) for one in LINK_LAYERS}
        self._tabs: dict[Layer, TableView] = {ATTRIBUTES: self.attributes, **self.links}
        self.layers = QTabWidget()
        for layer, table in self._tabs.items():
            self.layers.addTab(table, translated(layer.title))
        self._hints: dict[QWidget, str] = {}
        self._layer_card = Card(tr("Attributes"), self.layers)
        self.layers.currentChanged.connect(self._show_hint)
        self.add_row(
            (Card(tr("Entities by label"), in_scroll_area(self.bars)), 3),
            (self._layer_card, 2),
            stretch=6,
        )
        self.add_row((Card(tr("By label"), self.labels), 1), stretch=7)
        self.add_row((Card(tr("By split"), self.splits), 1))

    def show_corpus(self, corpus: CorpusFigures, labelling: LabellingFigures) -> None:
        stats, labels = corpus.entities, labelling.labels
        self.splits.show_table(split_table(labelling.stats, stats))
        self.splits.fit_height(len(SPLITS))
        self.labels.show_table(label_table(stats, labels))
        self.attributes.show_table(attribute_table(stats, labels, attribute_name))
        self._show_layers(corpus.layer_stats, labels)
        most = max((stats.labels[label].entities for label in labels), default=0)
        self.bars.show_bars(
            [_bar(label, stats.labels[label.id], most) for label in labels.values() if most],
            [(tr("Contiguous"), GREY), (tr("Discontiguous"), faded(GREY))],
        )

    def _show_layers(self, stats: LayerStats, labels: Mapping[str, Label]) -> None:
        """Show a tab for each layer that the project uses, and no tabs if there is only one."""
        has_attributes = any(label.attributes for label in labels.values())
        shown: dict[Layer, TableView] = {ATTRIBUTES: self.attributes} if has_attributes else {}
        for layer, table in link_tables(stats, labels).items():
            shown[layer] = self.links[layer]
            shown[layer].show_table(table)
            self._hints[shown[layer]] = translated(confirmed_in(stats.confirmed[layer]))
        for layer, view in self._tabs.items():
            self.layers.setTabVisible(self.layers.indexOf(view), layer in shown)
        self.layers.tabBar().setVisible(len(shown) > 1)
        titles = [translated(layer.title) for layer in shown]
        self._layer_card.title.setText(titles[0] if len(titles) == 1 else tr("Other layers"))
        self._layer_card.setVisible(bool(shown))
        self._show_hint()

    def _show_hint(self) -> None:
        self._layer_card.hint.setText(self._hints.get(self.layers.currentWidget(), ""))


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
