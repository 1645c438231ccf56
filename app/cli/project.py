"""`cner init` and `cner status`."""

from dataclasses import asdict
from typing import Annotated

import typer

from app.cli.shared import JsonOption, ProjectArgument, print_json
from app.workflow.core.project import create_project, open_project
from app.workflow.core.status import project_status
from app.workflow.labels.presets import DEFAULT_PRESET, PRESETS, load_preset, load_relation_preset
from cner_model.text import Language

commands = typer.Typer()


@commands.command()
def init(
    project: ProjectArgument,
    labels: Annotated[
        str, typer.Option(metavar="PRESET_OR_FILE", help=f"{', '.join(PRESETS)}, or a label file.")
    ] = DEFAULT_PRESET,
    language: Annotated[Language, typer.Option(help="The language of the records.")] = "zh",
) -> None:
    """Create a project."""
    types = load_relation_preset(labels)
    with create_project(project, load_preset(labels), language, relation_types=types) as created:
        typer.echo(f"Created {created.location}.")


@commands.command()
def status(project: ProjectArgument, as_json: JsonOption = False) -> None:
    """Count a project's records, sentences and entities."""
    with open_project(project) as opened:
        counts = asdict(project_status(opened))
    if as_json:
        print_json(counts)
    else:
        typer.echo("\n".join(f"{name:<14}{value}" for name, value in counts.items()))
