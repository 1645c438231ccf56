"""The Throughput and suggestions tab."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import islice

from app.gui.common.i18n import tr, translated
from app.gui.dashboard.cards import Card, DashboardPage, in_scroll_area
from app.gui.dashboard.charts.bars import Bar, BarChart
from app.gui.dashboard.charts.columns import ChartColumn, ColumnChart
from app.gui.theme import chart_colours
from app.gui.widgets.table_view import TableView, format_cell
from app.workflow.core.rows import Decision
from app.workflow.reports.acceptance import DecisionCounts
from app.workflow.reports.dashboard_data import LabellingFigures, ModelFigures
from app.workflow.reports.effort import DailyWork
from app.workflow.reports.tables.work import DECISION_NAMES, acceptance_groupings, people_table

_DECISION_COLOURS: dict[Decision, chart_colours.ThemeColour] = {
    Decision.ACCEPTED: chart_colours.accent,
    Decision.CHANGED: chart_colours.AMBER,
    Decision.REJECTED: chart_colours.RUST,
}
_MIN_DAYS, _MAX_DAYS = 7, 60
_MAX_VERSIONS = 40


class WorkPage(DashboardPage):
    """Shows the work done by day and person, and how often suggestions are accepted."""

    def __init__(self) -> None:
        super().__init__()
        no_work = tr("Nobody has confirmed a sentence in the window yet.")
        self.days, self.people = ColumnChart(no_work), TableView(no_work)
        self.add_row(
            (Card(tr("Sentences read each day"), self.days), 2),
            (Card(tr("People"), self.people, hint=tr("Idle time is left out")), 3),
            stretch=1,
        )
        undecided = tr("Nobody has decided on a suggestion yet.")
        self.acceptance = [BarChart(undecided) for _ in range(3)]
        titles = tr("Suggestions by source"), tr("Suggestions by label"), tr("Suggestions by model")
        cards = (
            Card(title, in_scroll_area(chart))
            for title, chart in zip(titles, self.acceptance, strict=True)
        )
        self.add_row(*((card, 1) for card in cards), stretch=1)

    def show_labelling(self, labelling: LabellingFigures, models: ModelFigures) -> None:
        self.days.show_columns(_day_columns(labelling.effort.by_day()))
        self.people.show_table(people_table(labelling.effort))
        newest_first = dict(islice(reversed(models.version_numbers.items()), _MAX_VERSIONS))
        groupings = acceptance_groupings(labelling.acceptance, labelling.labels, newest_first)
        legend = [
            (translated(name), _DECISION_COLOURS[one]) for one, name in DECISION_NAMES.items()
        ]
        for chart, grouping in zip(self.acceptance, groupings, strict=True):
            chart.show_bars([_bar(format_cell(name), one) for name, one in grouping.groups], legend)


def _day_columns(by_day: Mapping[date, DailyWork]) -> Sequence[ChartColumn]:
    """Return a column for each day up to the last day of work, including days without work."""
    if not by_day:
        return ()
    last = max(by_day)
    count = min(max((last - min(by_day)).days + 1, _MIN_DAYS), _MAX_DAYS)
    days = (last - timedelta(ago) for ago in reversed(range(count)))
    return [_day_column(day, by_day.get(day, DailyWork())) for day in days]


def _day_column(day: date, work: DailyWork) -> ChartColumn:
    done = tr(
        "{sentences} sentences in {minutes} active minutes",
        sentences=f"{work.sentences:,}",
        minutes=f"{work.minutes:,.0f}",
    )
    return ChartColumn(f"{day:%m-%d}", work.sentences, f"{day}\n{done}")


def _bar(name: str, decisions: DecisionCounts) -> Bar:
    total = decisions.total()
    counts = (f"{translated(title)} {decisions[one]:,}" for one, title in DECISION_NAMES.items())
    return Bar(
        name,
        [
            (decisions[decision] / total, colour_of)
            for decision, colour_of in _DECISION_COLOURS.items()
        ],
        f"{decisions.accepted_share:.0%}",
        tr("of {total}", total=f"{total:,}"),
        tip="\n".join((name, *counts)),
    )
