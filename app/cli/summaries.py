"""Print the summary of an import, export or removal."""

from collections.abc import Iterator
from textwrap import indent

from app.cli.shared import print_lines
from app.workflow.import_export.summaries import Summary

_NAMES_IN_A_LINE = 10


def print_summary(summary: Summary) -> None:
    print_lines(_lines(summary))


def _lines(summary: Summary) -> Iterator[str]:
    yield str(summary.headline)
    if summary.warnings:
        yield "\nNeeds attention:"
    for notice in summary.warnings:
        yield "  - " + indent(str(notice.statement(_NAMES_IN_A_LINE)), "    ").lstrip()
        if notice.remedy:
            yield f"    {notice.remedy}"
    if summary.details or summary.skipped:
        yield "\nDetails:"
    yield from (f"  {notice.statement(_NAMES_IN_A_LINE)}" for notice in summary.details)
    if summary.skipped:
        yield f"  Skipped ({len(summary.skipped):,}):"
        yield from (f"    {problem}" for problem in summary.skipped)
