"""The scales and grid lines of charts with two axes."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from app.gui.dashboard.charts.chart import GAP, ChartPainter
from app.gui.theme.drawing import RIGHT


@dataclass(frozen=True, slots=True)
class Scale:
    """The range of an axis, and the step between its ticks."""

    low: float
    high: float
    step: float

    @classmethod
    def covering(cls, low: float, high: float, most_steps: int, finest: float) -> "Scale":
        """Make a scale that covers a range, with a step of 1, 2 or 5 times a power of ten."""
        rough = max((high - low) / max(1, most_steps), finest)
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
        first = math.floor(low / step + 1e-9)
        return cls(first * step, max(first + 1, math.ceil(high / step - 1e-9)) * step, step)

    @property
    def ticks(self) -> list[float]:
        steps = round((self.high - self.low) / self.step)
        return [self.low + number * self.step for number in range(steps + 1)]

    def share(self, value: float) -> float:
        """Return the position of a value along the axis, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)


def height_of(plot: QRectF, scale: Scale, value: float) -> float:
    return plot.bottom() - scale.share(value) * plot.height()


def draw_grid(
    painter: ChartPainter, area: QRectF, scale: Scale, name: Callable[[float], str]
) -> QRectF:
    """Draw horizontal grid lines with their values, and return the area left for the plot."""
    line = painter.metrics.height()
    margin = max(painter.width(name(tick)) for tick in scale.ticks)
    plot = area.adjusted(margin + GAP, line / 2, 0, 0)
    for tick in scale.ticks:
        # Half a pixel off, so that the line is sharp.
        y = round(height_of(plot, scale, tick)) + 0.5
        colour = painter.theme.outline if tick == scale.low else painter.theme.border
        painter.line(QPointF(plot.left(), y), QPointF(plot.right(), y), colour)
        painter.text(QRectF(area.left(), y - line / 2, margin, line), name(tick), RIGHT)
    return plot
