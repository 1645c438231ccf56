"""`cner init` and `cner status`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from app.cli.shared import JsonOption, ProjectArgument, print_json, print_lines
from app.workflow.core.project import create_project, open_project
from app.workflow.core.status import project_status
from app.workflow.labels.presets import DEFAULT_PRESET, PRESETS, load_preset, load_relation_preset
from cner_model.model_file import ModelFile
from cner_model.text import CnerError, Language

commands = typer.Typer()


@commands.command()
def init(
    project: ProjectArgument,
    labels: Annotated[
        str | None,
        typer.Option(
            metavar="PRESET_OR_FILE",
            help=f"{', '.join(PRESETS)}, or a label file. "
            f"Default: {DEFAULT_PRESET}, or the model's.",
        ),
    ] = None,
    language: Annotated[
        Language | None,
        typer.Option(help="The language of the records. Default: zh, or the model's."),
    ] = None,
    from_model: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Start from a .cnermodel file.", readable=False),
    ] = None,
    matches: Annotated[
        list[str] | None,
        typer.Option(
            "--match",
            metavar="THEIRS=OURS",
            help="Suggest a label of the model as one of --labels; THEIRS= leaves it out. "
            "Repeatable.",
        ),
    ] = None,
) -> None:
    """Create a project."""
    if from_model:
        _init_from_model(project, from_model, labels, language, dict(map(_match, matches or ())))
        return
    if matches:
        raise typer.BadParameter("--match needs --from-model")
    preset = DEFAULT_PRESET if labels is None else labels
    chosen, types = load_preset(preset), load_relation_preset(preset)
    with create_project(project, chosen, language or "zh", relation_types=types) as created:
        typer.echo(f"Created {created.location}.")


def _init_from_model(
    project: str, path: Path, preset: str | None, language: Language | None, matches: dict[str, str]
) -> None:
    from app.workflow.model_files.starting import Start

    file = ModelFile.read(path)
    if language not in (None, file.language):
        raise CnerError(
            "{path} is a model for the language {language}. Leave out --language, or choose "
            "another file.",
            path=path,
            language=file.language,
        )
    labels, types = (load_preset(preset), load_relation_preset(preset)) if preset else (None, [])
    start = Start.of(file, labels, types, matches)
    with start.create(project) as created:
        print_lines([f"Created {created.location}.", *start.notes()])


def _match(given: str) -> tuple[str, str]:
    theirs, equals, ours = (part.strip() for part in given.partition("="))
    if not (theirs and equals):
        raise CnerError("“{given}” is not a match. Write it as THEIRS=OURS.", given=given)
    return theirs, ours


@commands.command()
def status(project: ProjectArgument, as_json: JsonOption = False) -> None:
    """Count a project's records, sentences and entities."""
    with open_project(project) as opened:
        counts = asdict(project_status(opened))
    if as_json:
        print_json(counts)
    else:
        typer.echo("\n".join(f"{name:<14}{value}" for name, value in counts.items()))
