"""The Overview tab."""

from collections.abc import Callable

from app.gui.common.i18n import tr, translated
from app.gui.dashboard.cards import Card, DashboardPage, FigureCard
from app.gui.dashboard.charts.bars import Bar, BarChart
from app.gui.dashboard.charts.lines import ChartLine, ChartPoint, LineChart
from app.gui.theme import Role, chart_colours, plain_label, styled
from app.workflow.reports.corpus_stats import CorpusStats, SentenceState
from app.workflow.reports.dashboard_data import HELD_OUT, LabellingFigures, ModelFigures
from app.workflow.reports.learning_curve import CurvePoint, Outlook
from app.workflow.reports.tables.corpus import SPLIT_NAMES, STATE_NAMES

_STATE_COLOURS: dict[SentenceState, chart_colours.ThemeColour] = {
    SentenceState.READ: chart_colours.accent,
    SentenceState.BULK: chart_colours.faded(chart_colours.accent),
    SentenceState.IMPORTED: chart_colours.GREEN,
    SentenceState.MODEL_LABELLED: chart_colours.PINK,
    SentenceState.WAITING: chart_colours.AMBER,
    SentenceState.DISPUTED: chart_colours.RUST,
    SentenceState.OPEN: chart_colours.track,
}
_SPLIT_COLOURS: dict[str, chart_colours.ThemeColour] = {
    "dev": chart_colours.accent,
    "test": chart_colours.AMBER,
}
_OUTLOOK_ROLES: dict[Outlook, Role] = {Outlook.RISING: "success", Outlook.FLAT: "warning"}


class OverviewPage(DashboardPage):
    """Shows the progress, the learning curve, and the advice on when to stop."""

    def __init__(self) -> None:
        super().__init__()
        self.sentences, self.records = (
            FigureCard(tr("Confirmed sentences")),
            FigureCard(tr("Finished records")),
        )
        self.entities, self.score = FigureCard(tr("Entities")), FigureCard(tr("F1 on the dev set"))
        self.accepted = FigureCard(tr("Accepted unchanged"))
        figures = self.sentences, self.records, self.entities, self.accepted
        self.add_row(*((figure, 4) for figure in figures), (self.score, 5))

        self.progress = BarChart(tr("Import records to begin."))
        self.progress.setFixedHeight(round(self.progress.line_height * 2.6))
        self.headline, self.reason = plain_label(wrap=True), plain_label(role="muted", wrap=True)
        self.add_row((Card(tr("Progress"), self.progress), 1))

        no_curve = tr("The curve begins when a model has been scored on enough held-out sentences.")
        self.by_characters = LineChart(tr("Training characters"), no_curve)
        self.by_minutes = LineChart(tr("Active minutes"), no_curve)
        band = tr("Strict F1, with its 95% interval")
        self.add_row(
            (Card(tr("Learning by text"), self.by_characters, hint=band), 1),
            (Card(tr("Learning by time"), self.by_minutes, hint=band), 1),
            stretch=1,
        )
        self.advice = Card(tr("Advice"), self.reason)
        self.advice.head.insertWidget(1, self.headline, 100)
        self.add_row((self.advice, 1))

    def show_models(self, models: ModelFigures) -> None:
        by_characters = _lines(models, lambda point: point.characters)
        by_minutes = _lines(models, lambda point: point.minutes)
        is_timed = any(point.x for line in by_minutes for point in line.points)
        self.by_minutes.empty_text = (
            tr("No time is known for these labels: they were imported.")
            if any(line.points for line in by_minutes)
            else self.by_characters.empty_text
        )
        self.by_characters.show_lines(by_characters)
        self.by_minutes.show_lines(by_minutes if is_timed else ())
        self.score.show_figure(*_dev_score(models))

    def show_labelling(self, labelling: LabellingFigures, models: ModelFigures) -> None:
        stats, decisions = labelling.stats, labelling.acceptance.overall
        self.sentences.show_figure(
            f"{stats.confirmed:,}", tr("of {total}", total=f"{stats.states.total():,}")
        )
        total, started = f"{stats.records:,}", f"{stats.started_records:,}"
        self.records.show_figure(
            f"{stats.finished_records:,}",
            tr("of {total}; {started} more begun", total=total, started=started)
            if stats.started_records
            else tr("of {total}", total=total),
        )
        self.entities.show_figure(
            f"{stats.entities:,}", tr("{count} discontiguous", count=f"{stats.discontiguous:,}")
        )
        self.accepted.show_figure(
            "–" if decisions.accepted_share is None else f"{decisions.accepted_share:.0%}",
            tr("of {total} suggestions", total=f"{decisions.total():,}"),
        )
        self._show_progress(stats)
        advice = labelling.advice(models)
        styled(self.headline, _OUTLOOK_ROLES.get(advice.outlook, ""))
        self.headline.setText(translated(advice.headline))
        self.reason.setText(translated(advice.reason))

    def _show_progress(self, stats: CorpusStats) -> None:
        total = stats.states.total()
        present = [state for state in STATE_NAMES if stats.states[state]]
        names = [f"{translated(STATE_NAMES[one])} {stats.states[one]:,}" for one in present]
        parts = [(stats.states[state] / total, _STATE_COLOURS[state]) for state in present]
        self.progress.show_bars(
            [Bar("", parts, f"{stats.confirmed / total:.1%}", tip="\n".join(names))]
            if total
            else [],
            [(name, colour_of) for name, (_, colour_of) in zip(names, parts, strict=True)],
        )


def _lines(models: ModelFigures, x_of: Callable[[CurvePoint], float]) -> list[ChartLine]:
    return [
        ChartLine(
            translated(SPLIT_NAMES[split]),
            _SPLIT_COLOURS[split],
            [
                ChartPoint(x_of(point), point.f1, point.low, point.high, _tip(point))
                for point in sorted(models.curve(split), key=x_of)
            ],
        )
        for split in HELD_OUT
    ]


def _tip(point: CurvePoint) -> str:
    return "\n".join(
        (
            tr("Version {number}", number=point.version),
            f"F1 {point.f1:.1%}",
            _interval(point.low, point.high, point.entities),
            tr(
                "{characters} characters, {minutes} minutes",
                characters=f"{point.characters:,}",
                minutes=f"{point.minutes:,.0f}",
            ),
        )
    )


def _dev_score(models: ModelFigures) -> tuple[str, str]:
    if models.current is None:
        return "–", tr("No model yet")
    evaluation = models.current.evaluations.get("dev")
    entities = evaluation.overall.gold if evaluation else 0
    if evaluation is None or evaluation.interval is None:
        return "–", tr("Too few entities to score: {entities}", entities=entities)
    return f"{evaluation.overall.f1:.1%}", _interval(*evaluation.interval, entities)


def _interval(low: float, high: float, entities: int) -> str:
    return tr(
        "{low} to {high}, on {entities} entities",
        low=f"{low:.1%}",
        high=f"{high:.1%}",
        entities=f"{entities:,}",
    )
