"""The commands `cner compare` and `cner simulate`."""

from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from app.cli.shared import JsonOption, print_json, progress_bar
from cner_model.text import Language, Progress

if TYPE_CHECKING:
    from app.experiments.corpora import Corpora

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
    str | None, typer.Option("--format", metavar="F", help="The format of TRAIN and TEST.")
]
Seeds = Annotated[
    list[int] | None,
    typer.Option(
        "--seed", metavar="N", min=0, max=2**31, help="A random seed. Repeatable. Default: 0."
    ),
]


@commands.command()
def compare(
    train: Train,
    test: Test,
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--model", metavar="M", help="A model. Repeatable. Default: crf, lstm-crf and paper."
        ),
    ] = None,
    schemes: Annotated[
        list[str] | None,
        typer.Option("--scheme", metavar="S", help="A scheme. Repeatable. Default: multi-label."),
    ] = None,
    seeds: Seeds = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="[MODEL:]KEY=VALUE", help="A setting for one model, or for all."
        ),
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
    from app.experiments.compare import compare as run_all
    from app.experiments.tables import comparison_tables
    from cner_model.tagger import TrainConfig

    models = models or ["crf", "lstm-crf", "paper"]
    overrides = _settings_by_model(settings or [], models)
    chosen = dict.fromkeys(product(models, schemes or ["multi-label"], seeds or [0]))
    configs = [TrainConfig(language, *choice, overrides[choice[0]]) for choice in chosen]
    runs = []
    with progress_bar() as progress:
        corpora = _read(train, test, unlabelled, language, corpus_format, progress)
        for run in run_all(corpora, configs, sentences, progress):
            runs.append(run)
            config, f1 = run.config, 100 * run.scores.strict.overall.f1
            typer.echo(f"{config.model}, {config.scheme}, seed {config.seed}: {f1:.2f}", err=True)
    if as_json:
        print_json([run.as_json() for run in runs])
    else:
        typer.echo("\n".join(comparison_tables(runs, metric is not None)), nl=False)


@commands.command()
def simulate(
    train: Train,
    test: Test,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where to write simulation.md, .csv and .svg.")
    ] = Path("simulation"),
    strategies: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            metavar="NAME",
            help="A strategy. Repeatable. Default: default and random.",
        ),
    ] = None,
    budgets: Annotated[
        list[float] | None,
        typer.Option(
            "--budget",
            metavar="PERCENT",
            help="The share of TRAIN's characters at which to score. Repeatable. "
            "Default: 2, 3.5, 5, 10, 15, 20 and 30.",
        ),
    ] = None,
    seeds: Seeds = None,
    model: Annotated[str, typer.Option(metavar="M", help="The model to train.")] = "default",
    scheme: Annotated[str, typer.Option(metavar="S", help="The tagging scheme.")] = "multi-label",
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting of the model.")
    ] = None,
    only_at_budgets: Annotated[
        bool, typer.Option("--only-at-budgets", help="Do not retrain between the budgets.")
    ] = False,
    skip_full: Annotated[
        bool, typer.Option("--skip-full", help="Do not train on all of TRAIN for comparison.")
    ] = False,
    unlabelled: Unlabelled = None,
    language: LanguageOption = "zh",
    corpus_format: Format = None,
    as_json: JsonOption = False,
) -> None:
    """Simulate labelling a corpus with each queue strategy, and compare the learning curves."""
    from app.experiments import curves, results
    from app.experiments import simulate as simulation
    from cner_model.tagger import TrainConfig

    if not all(0 < budget <= 100 for budget in budgets or []):
        raise typer.BadParameter("Give a percentage above 0, up to 100.", param_hint="--budget")
    overrides = _settings_by_model(settings or [], [model])[model]
    plan = simulation.SimulationPlan(
        TrainConfig(language, model, scheme, settings=overrides),
        list(dict.fromkeys(strategies or ["default", "random"])),
        list(dict.fromkeys(seeds or [0])),
        sorted(set(budgets or [2, 3.5, 5, 10, 15, 20, 30])),
        retrain_between=not only_at_budgets,
    )
    simulation.check_plan(plan)
    points, full_f1 = [], None
    with progress_bar() as progress:
        corpora = _read(train, test, unlabelled, language, corpus_format, progress)
        results.make_folder(out)
        # Writing after each seed keeps most of a long run that is interrupted.
        for of_seed in simulation.simulate(corpora, plan, progress):
            points += of_seed
            results.write_results(out, points, full_f1)
        if not skip_full:
            full_f1 = simulation.full_training_f1(corpora, plan, progress)
            results.write_results(out, points, full_f1)
    if as_json:
        print_json({"points": list(map(asdict, points)), "full_f1": full_f1})
    else:
        typer.echo(curves.summary(curves.mean_curves(points), full_f1))
        typer.echo(f"The tables and the plot are in {out}.")


def _read(
    train: Path,
    test: Path,
    unlabelled: list[Path] | None,
    language: Language,
    corpus_format: str | None,
    progress: Progress,
) -> "Corpora":
    from app.experiments.corpora import read_corpora
    from app.formats import ReadOptions

    return read_corpora(
        train, test, unlabelled or [], ReadOptions(language, corpus_format), progress
    )


def _settings_by_model(typed: list[str], models: list[str]) -> dict[str, dict[str, str]]:
    """Parse the `--set` options into each model's overrides."""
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
