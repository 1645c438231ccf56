"""The Scores tab."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox

from app.gui.common.attributes import attribute_name
from app.gui.common.i18n import tr, translated
from app.gui.dashboard.cards import Card, DashboardPage, in_scroll_area
from app.gui.dashboard.charts.bars import Bar, BarChart
from app.gui.dashboard.charts.matrix import Matrix, Tile
from app.gui.theme import chart_colours, plain_label
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.table_view import TableView, format_cell
from app.workflow.core.layers import ENTITIES, Layer
from app.workflow.models.registry import ModelVersion
from app.workflow.reports.dashboard_data import HELD_OUT, ModelFigures
from app.workflow.reports.model_scores import Confused, GroupScore, Mistake, Scorecard
from app.workflow.reports.tables.corpus import SPLIT_NAMES
from app.workflow.reports.tables.layers import layer_groups, layer_score_table
from app.workflow.reports.tables.models import TOO_LITTLE, error_kind, mistake_table
from app.workflow.reports.tables.table import label_name
from cner_model.text import Label, Message, Split


class ScoresPage(DashboardPage):
    """Shows the current model's scores and confusions, and the sentences behind them."""

    location_opened = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._models: ModelFigures | None = None
        self._choice: str | Confused | None = None
        self._listed: Sequence[Mistake] = ()
        self.split, self.summary = QComboBox(), plain_label()
        self.split.addItems([translated(SPLIT_NAMES[split]) for split in HELD_OUT])
        self.split.currentIndexChanged.connect(lambda: self._choose(None))
        self.layer = QComboBox()
        self.layer.hide()
        self.layer.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.layer.activated.connect(lambda: self._choose(None))
        self._layers: list[Layer] = [ENTITIES]
        self.rows.addLayout(row_of([self.layer, self.split, self.summary], []))

        unscored = tr("Scores appear once a model has been trained and this split has labels.")
        self.bars, self.matrix = BarChart(unscored), Matrix(unscored)
        for chart in (self.bars, self.matrix):
            chart.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            chart.chosen.connect(self._choose)
        axes = tr("Rows: gold labels. Columns: the model's labels")
        self._bar_card = Card("", in_scroll_area(self.bars), hint=tr("With 95% intervals"))
        self._matrix_card = Card(tr("Errors by label"), in_scroll_area(self.matrix), hint=axes)
        self.add_row((self._bar_card, 5), (self._matrix_card, 6), stretch=1)
        self.table = TableView(tr("No errors to list."))
        self.table.opened.connect(lambda row: self.location_opened.emit(self._listed[row].place))
        self.show_all = button(tr("Show all"), lambda: self._choose(None), "flat")
        self.errors = Card("", self.table)
        self.errors.head.insertWidget(1, self.show_all)
        self.layer_table = TableView(unscored)
        given = tr("The model is given the labelled entities")
        self._layer_card = Card(tr("Layer scores"), self.layer_table, hint=given)
        self._layer_card.hide()
        self.add_row((self.errors, 1), (self._layer_card, 1), stretch=1)

    def show_models(self, models: ModelFigures) -> None:
        if self._models is None or self._models.scorecards != models.scorecards:
            self._choice = None
        elif (self._models.labels, self._models.layers) == (models.labels, models.layers):
            return
        self._models, chosen = models, self._layers[max(0, self.layer.currentIndex())]
        self._layers = [ENTITIES, *models.layers]
        self.layer.clear()
        self.layer.addItems([translated(layer.title) for layer in self._layers])
        self.layer.setCurrentIndex(self._layers.index(chosen) if chosen in self._layers else 0)
        self.layer.setVisible(bool(models.layers))
        self._choose(self._choice)

    def _choose(self, choice: str | Confused | None) -> None:
        if self._models is None:
            return
        self._choice = self.bars.choice = self.matrix.choice = choice
        labels, split = self._models.labels, HELD_OUT[self.split.currentIndex()]
        layer = self._layers[self.layer.currentIndex()]
        for widget in (self._matrix_card, self.errors, self._layer_card):
            widget.setVisible((widget is self._layer_card) != (layer is ENTITIES))
        self._bar_card.title.setText(tr("F1 by label") if layer is ENTITIES else tr("F1 by kind"))
        if layer is not ENTITIES:
            self._show_layer(self._models, layer, split)
            return
        card = self._models.scorecards.get(split)
        self.summary.setText(
            _summary(self._models.current, card.evaluation.summary if card else None)
        )
        groups = card.groups(labels) if card else []
        self.bars.show_bars([_bar(group, labels) for group in groups])
        details = (_score_details(group) for group in groups if choice and group.label == choice)
        self.errors.hint.setText(next(details, tr("Double-click a row to open its sentence")))
        self._show_matrix(card, labels)
        self._listed = [one for one in card.mistakes if _is_of(one, choice)] if card else ()
        self.table.show_table(mistake_table({split: self._listed}, labels))
        self.errors.title.setText(
            tr("{which}: {count}", which=_named(choice, labels), count=f"{len(self._listed):,}")
        )
        self.show_all.setVisible(choice is not None)

    def _show_layer(self, models: ModelFigures, layer: Layer, split: Split) -> None:
        version = models.layers[layer]
        scored = version.evaluations.get(split)
        self.summary.setText(_summary(version, scored.layer_summary if scored else None))
        groups = layer_groups(models, layer, scored, attribute_name) if scored else []
        self.bars.show_bars([_bar(one, {}, f"{one.counts.gold:,}") for one in groups])
        self.layer_table.show_table(layer_score_table(models, [layer], [split], attribute_name))

    def _show_matrix(self, card: Scorecard | None, labels: Mapping[str, Label]) -> None:
        counts = card.confusions if card else {}
        involved = {label for confused in counts for label in confused}
        ids = [*(label for label in labels if label in involved), None]
        names = [label_name(labels, label) for label in ids if label]
        most = max(counts.values(), default=1)
        self.matrix.empty_text = tr("No errors to list.") if card else self.bars.empty_text
        self.matrix.show_tiles(
            [*names, tr("Spurious")],
            [*names, tr("Missed")],
            {
                (ids.index(gold), ids.index(predicted)): Tile(
                    count,
                    count / most,
                    _paint((gold, predicted)),
                    f"{_named((gold, predicted), labels)}\n{count:,}",
                    (gold, predicted),
                )
                for (gold, predicted), count in counts.items()
                if gold in ids and predicted in ids
            },
            [
                (tr("Wrong boundary"), chart_colours.faded(chart_colours.AMBER)),
                (tr("Wrong label"), chart_colours.faded(chart_colours.PINK)),
                (tr("Missed or spurious"), chart_colours.faded(chart_colours.accent)),
            ],
        )


def _summary(version: ModelVersion | None, score: Message | None) -> str:
    if version is None:
        return tr("No model yet")
    if score is None:
        return tr("No sentence of this split was confirmed when the model was trained.")
    return tr("Version {number}: {score}", number=version.number, score=score)


def _bar(score: GroupScore, labels: Mapping[str, Label], size: str = "") -> Bar:
    name, counts = format_cell(score.name), score.counts
    size = size or tr("{count} entities", count=f"{counts.gold:,}")
    if score.interval is None:
        return Bar(
            name,
            (),
            "",
            size,
            f"{name}\n{_score_details(score)}",
            choice=score.label,
            note=translated(TOO_LITTLE),
        )
    unlabelled = chart_colours.GREY if labels else chart_colours.accent
    colour_of = chart_colours.fixed(labels[score.label].colour) if score.label else unlabelled
    parts = [(counts.f1, chart_colours.faded(colour_of, 0.7))]
    tip = f"{name}\n{_score_details(score)}"
    return Bar(name, parts, f"{counts.f1:.1%}", size, tip, score.interval, score.label)


def _score_details(score: GroupScore) -> str:
    if score.interval is None:
        return translated(TOO_LITTLE)
    (low, high), counts = score.interval, score.counts
    return tr(
        "F1 {f1}, from {low} to {high}. Precision {precision}, recall {recall}.",
        f1=f"{counts.f1:.1%}",
        low=f"{low:.1%}",
        high=f"{high:.1%}",
        precision=f"{counts.precision:.1%}",
        recall=f"{counts.recall:.1%}",
    )


def _paint(confused: Confused) -> chart_colours.ThemeColour:
    if None in confused:
        return chart_colours.accent
    return chart_colours.AMBER if confused[0] == confused[1] else chart_colours.PINK


def _is_of(mistake: Mistake, choice: str | Confused | None) -> bool:
    return choice is None or choice == mistake.confused or choice in mistake.confused


def _named(choice: str | Confused | None, labels: Mapping[str, Label]) -> str:
    if choice is None:
        return tr("All errors")
    if isinstance(choice, str):
        return tr("Errors with {label}", label=label_name(labels, choice))
    names = " → ".join(label_name(labels, label) for label in dict.fromkeys(choice) if label)
    return f"{translated(error_kind(choice))} · {names}"
