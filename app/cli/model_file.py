"""`cner model export` and `cner model card`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.shared import JsonOption, ProjectArgument, print_json, print_lines, progress_bar
from app.cli.summaries import print_summary
from app.workflow.core.project import open_project
from cner_model.model_file import ModelFile

commands = typer.Typer()
model = typer.Typer(help="Export the models as one file, or describe one.", no_args_is_help=True)
commands.add_typer(model, name="model")


@model.command()
def export(
    project: ProjectArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.cnermodel", readable=False)],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an earlier model file.")
    ] = False,
) -> None:
    """Write every layer's model as one file, which holds no record and no known identifier."""
    from app.workflow.model_files.exporting import export_model

    with open_project(project) as opened, progress_bar() as progress:
        summary = export_model(opened, out, overwrite, progress)
    print_summary(summary)


@model.command()
def card(
    file: Annotated[Path, typer.Argument(metavar="FILE.cnermodel", readable=False)],
    as_json: JsonOption = False,
) -> None:
    """Show what a model file was trained on, its scores, and the encoder that it needs."""
    from app.workflow.model_files.card import card_lines

    read = ModelFile.read(file)
    if as_json:
        labels = [one.id for one in read.labels]
        print_json({"language": read.language, "labels": labels, **read.card})
    else:
        print_lines(card_lines(read))
