"""`cner compare` and `cner simulate`."""

from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from app.cli.shared import JsonOption, print_json, progress_bar
from cner_model.text import Language, Progress

if TYPE_CHECKING:
    from app.worker.experiments.corpora import Corpora

commands = typer.Typer()

Train = Annotated[Path, typer.Argument(metavar="TRAIN", help="A labelled corpus to learn from.")]
Test = Annotated[
    Path, typer.Option("--test", metavar="TEST", help="A labelled corpus to score on.")
]
Unlabelled = Annotated[
    list[Path] | None, typer.Option(metavar="PATH", help="More text to pretrain on. Repeatable.")
]
LanguageOption = Annotated[Language, typer.Option(help="The language of the records.")]
Format = Annotated[
    str | None, typer.Option("--format", metavar="F", help="Of TRAIN and TEST, if not recognised.")
]
Seeds = Annotated[
    list[int] | None,
    typer.Option("--seed", metavar="N", min=0, max=2**31, help="Repeatable. 0 unless given."),
]


@commands.command()
def compare(
    train: Train,
    test: Test,
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--model", metavar="M", help="Repeatable. crf, lstm-crf and paper unless given."
        ),
    ] = None,
    schemes: Annotated[
        list[str] | None,
        typer.Option("--scheme", metavar="S", help="Repeatable. multi-label unless given."),
    ] = None,
    seeds: Seeds = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="[MODEL:]KEY=VALUE", help="For one model, or for all."),
    ] = None,
    sentences: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Train on a random sample this large.")
    ] = None,
    metric: Annotated[
        Literal["ehealthkd"] | None, typer.Option(help="Add a table by this metric.")
    ] = None,
    unlabelled: Unlabelled = None,
    language: LanguageOption = "zh",
    corpus_format: Format = None,
    as_json: JsonOption = False,
) -> None:
    """Train models, schemes and seeds on a corpus, and print their scores side by side."""
    from app.worker.experiments.compare import compare as run_all
    from app.worker.experiments.tables import comparison_tables
    from cner_model.tagger import Recipe

    models = models or ["crf", "lstm-crf", "paper"]
    overrides = _settings_by_model(settings or [], models)
    chosen = dict.fromkeys(product(models, schemes or ["multi-label"], seeds or [0]))
    recipes = [Recipe(language, *choice, overrides[choice[0]]) for choice in chosen]
    runs = []
    with progress_bar() as progress:
        corpora = _read(train, test, unlabelled, language, corpus_format, progress)
        for run in run_all(corpora, recipes, sentences, progress):
            runs.append(run)
            recipe, f1 = run.recipe, 100 * run.scores.strict.overall.f1
            typer.echo(f"{recipe.model}, {recipe.scheme}, seed {recipe.seed}: {f1:.2f}", err=True)
    if as_json:
        print_json([run.as_json() for run in runs])
    else:
        typer.echo("\n".join(comparison_tables(runs, metric is not None)), nl=False)


def _read(
    train: Path,
    test: Path,
    unlabelled: list[Path] | None,
    language: Language,
    corpus_format: str | None,
    progress: Progress,
) -> "Corpora":
    from app.formats import ReadOptions
    from app.worker.experiments.corpora import read_corpora

    return read_corpora(
        train, test, unlabelled or [], ReadOptions(language, corpus_format), progress
    )


def _settings_by_model(typed: list[str], models: list[str]) -> dict[str, dict[str, str]]:
    settings: dict[str, dict[str, str]] = {model: {} for model in models}
    for setting in typed:
        target, equals, value = setting.partition("=")
        model, _, key = target.rpartition(":")
        if not equals or (model and model not in models):
            raise typer.BadParameter(
                f"“{setting}” is not KEY=VALUE, nor MODEL:KEY=VALUE for {', '.join(models)}.",
                param_hint="--set",
            )
        for name in [model] if model else models:
            settings[name][key] = value
    return settings
