"""`cner train`, `next` and `worker`."""

from datetime import datetime
from functools import partial
from typing import Annotated

import typer

from app.cli.shared import (
    JsonOption,
    ProjectArgument,
    print_afterwards,
    print_json,
    progress_bar,
)
from app.workflow.core.people import default_annotator
from app.workflow.core.project import open_project
from cner_model.text import Message

commands = typer.Typer()


@commands.command()
def train(
    project: ProjectArgument,
    model: Annotated[
        str | None, typer.Option(metavar="M", help="default, paper, crf, vote and others.")
    ] = None,
    scheme: Annotated[
        str | None, typer.Option(metavar="S", help="multi-label, biohd1234 or bio.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The random seed.")] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A setting of the model. Repeatable."),
    ] = None,
    layers: Annotated[
        list[str] | None,
        typer.Option(
            "--layer",
            metavar="L",
            help="Train only this: entities, attributes, relations or codes. Repeatable.",
        ),
    ] = None,
) -> None:
    """Train and score each layer that has confirmed work, and refresh suggestions and the queue.

    The options apply to this run only, and override the lead's settings for the entity model.
    """
    from app.worker.foreground import train_layers_now
    from app.workflow.training.preferences import (
        parse_settings,
        training_preferences,
        with_overrides,
    )

    with open_project(project) as opened:
        with opened.read() as connection:
            chosen = training_preferences(connection).config
        config = with_overrides(chosen, model, scheme, seed, parse_settings(settings or []))
        print_afterwards(partial(train_layers_now, opened, config, layers or ()))


@commands.command("next")
def next_(
    project: ProjectArgument,
    count: Annotated[
        int, typer.Option("-n", metavar="N", min=0, max=10**9, help="How many sentences.")
    ] = 10,
    as_json: JsonOption = False,
) -> None:
    """List the sentences at the head of the queue."""
    from app.worker.foreground import refresh_now
    from app.workflow.queue.serving import Queue

    with open_project(project) as opened:
        with progress_bar() as progress:
            warning = refresh_now(opened, progress)
        with opened.read() as connection:
            annotator = default_annotator(connection)
        items = Queue(opened, annotator).upcoming(count)
    if warning:
        typer.echo(warning, err=True)
    rows = [
        {
            "record": item.record_name,
            "start": item.sentence.span.start,
            "end": item.sentence.span.end,
            "text": item.text,
            "score": item.score,
            "reason": str(item.reason),
        }
        for item in items
    ]
    if as_json:
        print_json(rows)
    elif rows:
        typer.echo(
            "\n".join("{record} {start}-{end}\t{text}\t({reason})".format_map(r) for r in rows)
        )
    elif count:
        typer.echo("The queue is empty.")


@commands.command()
def worker(project: ProjectArgument) -> None:
    """Run a project's training jobs until stopped, in place of the windows' own workers."""
    from app.worker.service import WORKER_LOCK_WAIT_SECONDS, Service
    from app.worker.shutdown import exit_on_signal

    def notify(message: Message) -> None:
        typer.echo(f"{datetime.now():%Y-%m-%d %H:%M:%S} {message}", err=True)

    with open_project(project, WORKER_LOCK_WAIT_SECONDS) as opened:
        service = Service(opened, dedicated=True, notify=notify)
        exit_on_signal(service.stop)
        notify(
            Message("Running jobs for {project}. Press Ctrl+C to stop.", project=opened.location)
        )
        service.run()
