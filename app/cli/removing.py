"""The `cner imports` and `cner purge` commands."""

from functools import partial
from typing import Annotated

import typer

from app.cli.shared import (
    ProjectArgument,
    print_afterwards,
    print_lines,
    progress_bar,
)
from app.cli.summaries import print_summary
from app.workflow.core.people import Annotator, default_annotator
from app.workflow.core.project import Project, open_project
from app.workflow.maintenance.past_imports import (
    import_numbered,
    past_imports,
    undo_import,
    undo_summary,
)
from app.workflow.maintenance.purging import purge_models, purge_records, purge_summary
from cner_model.tagger import TrainConfig
from cner_model.text import CnerError

commands = typer.Typer()


@commands.command()
def imports(
    project: ProjectArgument,
    undo: Annotated[
        int | None, typer.Option(metavar="N", help="Undo the import with this number.")
    ] = None,
    discard_work: Annotated[
        bool, typer.Option("--discard-work", help="Undo it even if its records were worked on.")
    ] = False,
) -> None:
    """List the imports, or undo one."""
    with open_project(project) as opened:
        if undo is None:
            print_lines(
                f"{one.number:>3}  {one.at:%Y-%m-%d %H:%M}  records {one.records}, entities "
                f"{one.entities}, suggestions {one.suggestions}, terms {one.terms}  {one.source}"
                for one in past_imports(opened)
            )
            return
        removal = undo_import(
            opened, _lead(opened).id, import_numbered(opened, undo).id, discard_work=discard_work
        )
    print_summary(undo_summary(removal, undo))


@commands.command()
def purge(
    project: ProjectArgument,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="RECORD...", help="Record names.")
    ] = None,
    models: Annotated[
        list[int] | None, typer.Option("--model", metavar="N", help="Delete this model version.")
    ] = None,
) -> None:
    """Permanently remove records, with their labels and history, or model versions."""
    if not (names or models):
        raise typer.BadParameter("name a record or a --model")
    with open_project(project) as opened:
        if models:
            purge_models(opened, _lead(opened).id, models)
            typer.echo(f"Model versions purged: {len(set(models))}.")
        if names:
            with progress_bar() as progress:
                purged = purge_records(opened, _lead(opened).id, names, progress)
            print_summary(purge_summary(purged))
            if purged.config:
                _train_again(opened, purged.config)


def _train_again(project: Project, config: TrainConfig) -> None:
    """Replace the models that a purge deleted. The purge stands even if that fails."""
    from app.worker.foreground import train_layers_now

    try:
        print_afterwards(partial(train_layers_now, project, config, ()))
    except CnerError as error:
        typer.echo(f"No new model was trained. {error}", err=True)


def _lead(project: Project) -> Annotator:
    with project.read() as connection:
        return default_annotator(connection)
