"""Learning curves as SVG: F1 against characters read, and against correction actions."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle

from app.experiments.curves import BudgetResult, Curves, has_several_seeds, standard_error

_WIDTH, _HEIGHT = 960, 420
_TOP, _BOTTOM, _PANEL_WIDTH = 60, 360, 380
# Okabe and Ito's colours, with dashes for print.
_PENS = (("#0072b2", "none"), ("#d55e00", "7 4"), ("#009e73", "2 3"), ("#cc79a7", "9 3 2 3"))
_FULL_TRAINING_PEN = ("#555555", "4 4")

Pen = tuple[str, str]


@dataclass(frozen=True, slots=True)
class _Axis:
    ticks: list[float]
    start: float
    end: float

    @classmethod
    def over(cls, low: float, high: float, start: float, end: float) -> "_Axis":
        rough = max(high - low, 1) / 7
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = math.floor(low / step)
        last = max(math.ceil(high / step), first + 1)
        return cls([step * number for number in range(first, last + 1)], start, end)

    def place(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def learning_curves(curves: Curves, full_f1: float | None) -> str:
    full = [] if full_f1 is None else [100 * full_f1]
    scores = [edge for curve in curves.values() for mean in curve for edge in _interval(mean)]
    vertical = _Axis.over(min(scores + full), max(scores + full), _BOTTOM, _TOP)
    pens = dict(zip(curves, cycle(_PENS), strict=False))
    shapes = [
        *_legend(pens | ({"full training": _FULL_TRAINING_PEN} if full else {})),
        *_panel(curves, full, vertical, 70, "Characters read", lambda mean: mean.characters),
        *_panel(curves, full, vertical, 545, "Correction actions", lambda mean: mean.actions),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" font-size="13">\n'
        "<title>Strict F1 against characters read and correction actions</title>\n"
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def _legend(pens: dict[str, Pen]) -> Iterator[str]:
    left = 70
    for name, pen in pens.items():
        yield _line([(left, 20), (left + 30, 20)], pen, 2)
        yield _text(left + 36, 24, name, "start")
        left += 60 + 7 * len(name)


def _panel(
    curves: Curves,
    full: list[float],
    vertical: _Axis,
    left: int,
    title: str,
    cost: Callable[[BudgetResult], float],
) -> Iterator[str]:
    right, grid = left + _PANEL_WIDTH, ("#dddddd", "none")
    across = _Axis.over(0, max(cost(curve[-1]) for curve in curves.values()), left, right)
    for tick in vertical.ticks:
        y = vertical.place(tick)
        yield _line([(left, y), (right, y)], grid) + _text(left - 8, y + 4, f"{tick:g}", "end")
    for tick in across.ticks:
        x = across.place(tick)
        yield _line([(x, _TOP), (x, _BOTTOM)], grid) + _text(x, _BOTTOM + 20, f"{tick:,.10g}")
    spread = ", with two standard errors" if has_several_seeds(curves) else ""
    yield _text(left - 30, _TOP - 14, f"Strict F1{spread}", "start")
    yield _text((left + right) / 2, _BOTTOM + 44, title)
    for y in map(vertical.place, full):
        yield _line([(left, y), (right, y)], _FULL_TRAINING_PEN)
    for curve, pen in zip(curves.values(), cycle(_PENS), strict=False):
        places = [(across.place(cost(mean)), vertical.place(mean.f1)) for mean in curve]
        yield _line(places, pen, 2)
        for (x, y), mean in zip(places, curve, strict=True):
            yield _line([(x, vertical.place(edge)) for edge in _interval(mean)], (pen[0], "none"))
            yield f'<circle cx="{x}" cy="{y}" r="3" fill="{pen[0]}"/>'


def _interval(mean: BudgetResult) -> tuple[float, float]:
    reach = 2 * standard_error(mean.scores)
    return max(0, mean.f1 - reach), min(100, mean.f1 + reach)


def _line(places: list[tuple[float, float]], pen: Pen, width: int = 1) -> str:
    points = " ".join(f"{x},{y}" for x, y in places)
    return (
        f'<polyline points="{points}" fill="none" stroke="{pen[0]}" stroke-width="{width}" '
        f'stroke-dasharray="{pen[1]}"/>'
    )


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="#222222">{words}</text>'
