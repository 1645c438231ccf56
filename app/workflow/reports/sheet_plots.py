"""Add charts to a worksheet. They refer to its cells, so they follow later edits."""

from itertools import cycle, groupby

from openpyxl.chart import Reference, ScatterChart, Series
from openpyxl.chart.axis import ChartLines
from openpyxl.chart.marker import Marker
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.title import title_maker
from openpyxl.drawing.line import LineProperties
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from app.workflow.reports.tables.table import Table

_COLOURS = ("2559D6", "E69F00")
_ROWS_PER_PLOT = 17


def add_plots(sheet: Worksheet, table: Table) -> None:
    """Add the table's charts below it if it is short, or else beside it, to be near the top."""
    rows, columns = len(table.rows), table.columns
    left, top = (1, rows + 3) if rows <= _ROWS_PER_PLOT else (len(columns) + 2, 2)
    for number, (across, upward) in enumerate(table.plots if rows else ()):
        plot = _line_plot(sheet, columns.index(across) + 1, columns.index(upward) + 1)
        sheet.add_chart(plot, f"{get_column_letter(left)}{top + number * _ROWS_PER_PLOT}")


def _line_plot(sheet: Worksheet, across: int, upward: int) -> ScatterChart:
    """Return a chart with a line for each run of rows that share a first cell.

    `across` and `upward` are the x and y columns, counted from 1.
    """
    plot = ScatterChart(scatterStyle="lineMarker")
    for axis, column in ((plot.x_axis, across), (plot.y_axis, upward)):
        title = title_maker(str(sheet.cell(1, column).value))
        title.overlay = False
        axis.title, axis.delete = title, False
        axis.majorGridlines = ChartLines(GraphicalProperties(ln=LineProperties(solidFill="DFE2E8")))
    lines = groupby(range(2, sheet.max_row + 1), key=lambda row: sheet.cell(row, 1).value)
    for colour, (name, run) in zip(cycle(_COLOURS), lines):
        rows = list(run)
        x, y = (Reference(sheet, at, rows[0], at, rows[-1]) for at in (across, upward))
        line = Series(y, x, title=str(name))
        line.smooth = False
        line.marker = Marker("circle", 6, GraphicalProperties(solidFill=colour))
        line.graphicalProperties.line = LineProperties(solidFill=colour, w=22_000)
        plot.series.append(line)
    return plot
