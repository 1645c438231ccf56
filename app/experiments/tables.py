"""Format results as Markdown tables, which can be read in a terminal or pasted in a report."""

from collections.abc import Callable, Sequence
from statistics import fmean, stdev

from app.experiments.compare import RunResult
from cner_model.text.ehealthkd import KeyPhraseScores
from cner_model.text.scoring import Counts

Column = tuple[str, Callable[[RunResult], float]]


def markdown_table(title: str, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    rule = ["-" * width for width in widths]
    lines = (" | ".join(map(str.ljust, row, widths)) for row in (heading, rule, *rows))
    return f"{title}\n\n" + "".join(f"| {line} |\n" for line in lines)


def comparison_tables(runs: Sequence[RunResult], key_phrases: bool) -> list[str]:
    """Return the tables of `cner compare`, each with a row for every model and scheme."""
    gold = runs[0].scores.strict
    labels = sorted(label for label, counts in gold.by_label.items() if counts.gold)
    tables = {
        "Precision, recall and F1": [
            *_ratios("strict ", lambda run: run.scores.strict.overall),
            *_ratios("relaxed ", lambda run: run.scores.relaxed.overall),
        ],
        "Strict F1 by label": list(map(_of_label, labels)),
    }
    if gold.discontiguous.gold:
        tables["Strict, by contiguity"] = [
            *_ratios("contiguous ", lambda run: run.scores.strict.contiguous),
            *_ratios("discontiguous ", lambda run: run.scores.strict.discontiguous),
        ]
    if key_phrases:
        tables["eHealth-KD metric"] = _ratios("", lambda run: run.key_phrases)
    tables["Cost"] = [
        ("training seconds", lambda run: run.training_seconds),
        ("training entities that the scheme loses", lambda run: run.lost),
    ]
    return [_table(title, columns, runs) for title, columns in tables.items()]


def _table(title: str, columns: Sequence[Column], runs: Sequence[RunResult]) -> str:
    groups: dict[tuple[str, str], list[RunResult]] = {}
    for run in runs:
        groups.setdefault((run.config.model, run.config.scheme), []).append(run)
    rows = [
        [*names, *(_summary(list(map(value, seeds))) for _, value in columns)]
        for names, seeds in groups.items()
    ]
    return markdown_table(title, ["model", "scheme", *(name for name, _ in columns)], rows)


def _ratios(prefix: str, counts: Callable[[RunResult], Counts | KeyPhraseScores]) -> list[Column]:
    return [
        (f"{prefix}P", lambda run: 100 * counts(run).precision),
        (f"{prefix}R", lambda run: 100 * counts(run).recall),
        (f"{prefix}F1", lambda run: 100 * counts(run).f1),
    ]


def _of_label(label: str) -> Column:
    return label, lambda run: 100 * run.scores.strict.by_label[label].f1


def _summary(values: Sequence[float]) -> str:
    mean = f"{fmean(values):.{0 if isinstance(values[0], int) else 2}f}"
    return f"{mean} ± {stdev(values):.2f}" if len(set(values)) > 1 else mean
