"""The `cner export` and `cner evaluate` commands."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from app.cli.identifiers import (
    DeidentifyOption,
    StyleOption,
    UncheckedOption,
    deidentification,
    print_warning,
)
from app.cli.shared import (
    JsonOption,
    ProjectArgument,
    fewer_collections,
    name_option,
    print_json,
    print_lines,
    progress_bar,
    with_read_options,
)
from app.cli.summaries import print_summary
from app.formats import (
    WRITABLE,
    ReadOptions,
    WriteOptions,
)
from app.workflow.core.project import open_project
from app.workflow.import_export.deidentify import Privacy
from app.workflow.import_export.evaluation import evaluate
from app.workflow.import_export.exporting import (
    ExportRequest,
    ExportSelection,
    export_records,
    export_warning,
)
from app.workflow.import_export.splitting import SplitPlan
from app.workflow.import_export.summaries import export_summary
from cner_model.schemes import SCHEMES
from cner_model.text import Language, Split
from cner_model.text.ehealthkd import KeyPhraseScores
from cner_model.text.scoring import Breakdown, Counts, Scores

commands = typer.Typer()


@commands.command()
def export(
    project: ProjectArgument,
    out: Annotated[
        Path,
        typer.Argument(metavar="OUT", help="A folder; a file for jsonl and xlsx.", readable=False),
    ],
    file_format: Annotated[
        str, typer.Option("--format", metavar="F", help=f"{', '.join(WRITABLE)}.")
    ],
    everything: Annotated[
        bool, typer.Option("--all", help="Include the text that is not confirmed.")
    ] = False,
    finished: Annotated[
        bool, typer.Option("--finished", help="Only records that are wholly confirmed.")
    ] = False,
    annotator: Annotated[
        str | None, name_option("--annotator", "Write this person's labels, not the gold.")
    ] = None,
    names: Annotated[
        list[str] | None, name_option("--record", "Only these records; * and ? are wildcards.")
    ] = None,
    split: Annotated[Split | None, typer.Option(help="Only this split.")] = None,
    new_split: Annotated[
        str | None,
        typer.Option(metavar="TRAIN,DEV,TEST", help="Divide by patient, as in 80,10,10."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The random seed of --new-split.")] = 0,
    scheme: Annotated[
        str, typer.Option(metavar="S", help=f"The tag scheme of conll: {', '.join(SCHEMES)}.")
    ] = "bio",
    deidentify: DeidentifyOption = False,
    style: StyleOption = None,
    unchecked: UncheckedOption = False,
    no_metadata: Annotated[
        bool, typer.Option("--no-metadata", help="Omit metadata and patient ids.")
    ] = False,
    rename: Annotated[
        bool, typer.Option("--rename", help="Number the records and patients.")
    ] = False,
    mask: Annotated[
        list[str] | None,
        typer.Option(metavar="LABEL", help="Write * over this label's words, wherever they occur."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an earlier export.")
    ] = False,
) -> None:
    """Write the confirmed work. A partly confirmed record is written as its passages."""
    request = ExportRequest(
        out,
        WriteOptions(file_format, scheme=scheme, overwrite=overwrite),
        ExportSelection(everything, annotator, tuple(names or ()), split, finished),
        Privacy(
            no_metadata, rename, tuple(mask or ()), deidentification(deidentify, style, unchecked)
        ),
        None if new_split is None else SplitPlan.parse(new_split, seed),
    )
    with open_project(project) as opened, progress_bar() as progress, fewer_collections():
        print_warning(export_warning(opened, request, progress))
        written = export_records(opened, request, progress)
    print_summary(export_summary(written))


@commands.command("evaluate")
@with_read_options(leave_out=("text_only",))
def evaluate_(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="A file or folder.", readable=False)],
    predicted: Annotated[
        Path,
        typer.Argument(
            metavar="PREDICTED", help="The same records, labelled again.", readable=False
        ),
    ],
    metric: Annotated[
        Literal["entities", "ehealthkd"],
        typer.Option(help="Strict and relaxed F1, or eHealth-KD's score."),
    ] = "entities",
    language: Annotated[
        Language, typer.Option(help="Decides the legacy encoding that is tried.")
    ] = "zh",
    as_json: JsonOption = False,
    *,
    reading: ReadOptions,
) -> None:
    """Score one corpus against another, in each layer that the gold one has."""
    scores = Scores() if metric == "entities" else KeyPhraseScores()
    with progress_bar() as progress:
        options = replace(reading, language=language)
        evaluation = evaluate(gold, predicted, scores, options, progress)
    for notice in evaluation.notices:
        typer.echo(notice, err=True)
    if as_json:
        overall = scores.strict.overall if isinstance(scores, Scores) else scores
        headline = {name: getattr(overall, name) for name in ("precision", "recall", "f1")}
        layers = evaluation.layers.as_json()
        print_json({**headline, "records": evaluation.records, **scores.as_json(), **layers})
        return
    if isinstance(scores, Scores):
        strict, relaxed = (
            _entity_table("strict", scores.strict),
            _entity_table("relaxed", scores.relaxed),
        )
        print_lines([*strict, "", *relaxed])
    else:
        print_lines(f"{name:<11}{round(value, 4)}" for name, value in scores.as_json().items())
    for layer, by_label in evaluation.layers.by_layer().items():
        print_lines(["", *_score_table(layer, by_label)])


def _entity_table(title: str, breakdown: Breakdown) -> list[str]:
    shapes = ("contiguous", breakdown.contiguous), ("discontiguous", breakdown.discontiguous)
    return _score_table(title, breakdown.by_label, *shapes)


def _score_table(
    title: str, by_label: Mapping[str, Counts], *more: tuple[str, Counts]
) -> list[str]:
    rows = [
        ("overall", sum(by_label.values(), Counts())),
        *((f"  {label}", counts) for label, counts in sorted(by_label.items()) if label),
        *more,
    ]
    width = max(len("discontiguous"), *(len(name) for name, _ in rows))
    return [f"{title:<{width}} precision    recall        F1      gold predicted"] + [
        f"{name:<{width}}{100 * one.precision:10.2f}{100 * one.recall:10.2f}{100 * one.f1:10.2f}"
        f"{one.gold:10}{one.predicted:10}"
        for name, one in rows
        if one.gold or one.predicted or name == "overall"
    ]
