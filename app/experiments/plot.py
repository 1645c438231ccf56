"""Plot a simulation's learning curves: F1 against characters read and correction actions."""

from collections.abc import Callable
from io import StringIO
from itertools import cycle

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from app.experiments.curves import BudgetResult, Curves, has_several_seeds, standard_error

# Okabe and Ito's colours, and line styles that stay distinct in black and white.
_STYLES = (("#0072b2", "o-"), ("#d55e00", "s--"), ("#009e73", "^:"), ("#cc79a7", "D-."))
_TITLE = "Strict F1 against characters read and correction actions"


def learning_curves(curves: Curves, full_f1: float | None) -> Figure:
    """Draw every strategy's curve in two panels, one for each measure of effort."""
    figure = Figure(figsize=(10, 4.4), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    _draw_panel(left, curves, full_f1, "Characters read", lambda result: result.characters)
    _draw_panel(right, curves, full_f1, "Correction actions", lambda result: result.actions)
    left.set_ylabel("Strict F1" + (", with two standard errors" * has_several_seeds(curves)))
    low, high = left.get_ylim()
    # Error bars can reach beyond the range of F1. One point of margin keeps the markers whole.
    left.set_ylim(max(low, -1), min(high, 101))
    handles, names = left.get_legend_handles_labels()
    figure.legend(handles, names, loc="outside upper center", ncols=len(names), frameon=False)
    return figure


def as_svg(figure: Figure) -> str:
    """Render the figure with editable text, and without a date or random ids that would vary."""
    svg = StringIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "cner"}):
        figure.savefig(svg, format="svg", metadata={"Title": _TITLE, "Date": None})
    return svg.getvalue()


def _draw_panel(
    axes: Axes,
    curves: Curves,
    full_f1: float | None,
    title: str,
    effort: Callable[[BudgetResult], float],
) -> None:
    for (name, curve), (colour, style) in zip(curves.items(), cycle(_STYLES), strict=False):
        axes.errorbar(
            [effort(result) for result in curve],
            [result.f1 for result in curve],
            [2 * standard_error(result.scores) for result in curve],
            fmt=style,
            color=colour,
            markersize=4,
            elinewidth=1,
            label=name,
        )
    if full_f1 is not None:
        axes.axhline(
            100 * full_f1, color="0.35", linestyle="--", linewidth=1, label="full training"
        )
    axes.set_xlabel(title)
    axes.set_xlim(left=0)
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(color="0.87")
