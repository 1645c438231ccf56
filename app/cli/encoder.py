"""`cner encoder install`, `list` and `remove`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.shared import JsonOption, print_json, progress_bar
from cner_model.text import Language

commands = typer.Typer()
_encoder = typer.Typer(
    help="Install a pretrained encoder, which gives better suggestions from few labels.",
    no_args_is_help=True,
)
commands.add_typer(_encoder, name="encoder")

_LanguageOption = Annotated[Language, typer.Option(help="The language of the records.")]


@_encoder.command()
def install(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME|FOLDER]",
            help="A model on the hub, or a folder that holds one. By default, the language's own.",
        ),
    ] = None,
    language: _LanguageOption = "zh",
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="Download from here instead of the hub.")
    ] = None,
    revision: Annotated[
        str | None, typer.Option(metavar="R", help="A commit, tag or branch of the model.")
    ] = None,
) -> None:
    """Download or copy an encoder, for all of this user's projects in the language.

    No record text is sent. The model `default` uses the encoder from its next retrain.
    """
    from app.workflow.encoder.installing import install_from_folder, install_from_hub

    with progress_bar() as progress:
        if source and Path(source).is_dir():
            encoder = install_from_folder(language, Path(source), progress)
        elif source and Path(source).is_file():
            encoder = install_from_folder(language, Path(source).parent, progress)
        else:
            encoder = install_from_hub(language, source, revision, mirror, progress)
    typer.echo(f"Installed {encoder.name} for {language} in {encoder.folder}")
    typer.echo("Projects use it from their next retrain.")


@_encoder.command("list")
def list_(as_json: JsonOption = False) -> None:
    """Show each language's encoder, or the one that `install` would download."""
    from app.workflow.encoder.defaults import DEFAULT_ENCODERS
    from app.workflow.encoder.installing import installed_encoders

    installed = installed_encoders()
    rows = [
        {
            "language": language,
            "name": encoder.name if encoder else default.name,
            "megabytes": round(encoder.bytes_on_disk / 1e6) if encoder else default.megabytes,
            "folder": str(encoder.folder) if encoder else None,
        }
        for language, default in DEFAULT_ENCODERS.items()
        for encoder in [installed.get(language)]
    ]
    if as_json:
        print_json(rows)
        return
    for row in rows:
        place = row["folder"] or "not installed"
        typer.echo(f"{row['language']}\t{row['name']}\t{row['megabytes']} MB\t{place}")


@_encoder.command()
def remove(language: _LanguageOption = "zh") -> None:
    """Delete a language's encoder. Models that were trained with it go on working without it."""
    from app.workflow.encoder.installing import remove_encoder

    typer.echo(f"Removed {remove_encoder(language).name} for {language}.")
