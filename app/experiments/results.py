"""Write a simulation's results as CSV, Markdown and SVG files."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, fields
from io import StringIO
from pathlib import Path

from app.experiments.curves import mean_curves, summary
from app.experiments.plot import as_svg, learning_curves
from app.experiments.simulate import SimulationPoint
from cner_model.text import CnerError


def make_folder(folder: Path) -> None:
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)


def write_results(folder: Path, points: Sequence[SimulationPoint], full_f1: float | None) -> None:
    """Write simulation.csv, simulation.md and simulation.svg, replacing any earlier ones."""
    curves = mean_curves(points)
    table = StringIO()
    heading = [column.name for column in fields(SimulationPoint)]
    csv.writer(table, lineterminator="\n").writerows([heading, *map(astuple, points)])
    contents = {
        "simulation.csv": table.getvalue(),
        "simulation.md": summary(curves, full_f1),
        "simulation.svg": as_svg(learning_curves(curves, full_f1)),
    }
    for name, content in contents.items():
        with _writing(folder / name):
            (folder / name).write_text(content, encoding="utf-8")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CnerError(
            "{path} cannot be written: {cause}. Close it in other programs, or give another "
            "folder with --out.",
            path=path,
            cause=error.strerror,
        ) from error
