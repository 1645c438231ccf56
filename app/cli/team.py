"""Commands for a team: assign, agreement, pack, merge and copy."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from app.cli.identifiers import (
    DeidentifyOption,
    StyleOption,
    UncheckedOption,
    deidentification,
    print_warning,
)
from app.cli.shared import JsonOption, ProjectArgument, print_json, progress_bar
from app.workflow.core.people import annotator_named, default_annotator
from app.workflow.core.project import open_project
from app.workflow.maintenance.copying import copy_project
from app.workflow.packs.merge import merge_packs
from app.workflow.team.agreement import KIND_NAMES, Figures, Measures, Pair, agreement
from app.workflow.team.assignments import AssignmentRequest, assign
from app.workflow.team.roster import people_named

commands = typer.Typer()

_COLUMNS = ("sentences", "entities", "strict F1", "relaxed F1", "kappa", "attributes")


@commands.command("assign")
def assign_records(
    where: ProjectArgument,
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="New names are added.")],
    records: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="How many records. Default: all.")
    ] = None,
    double: Annotated[
        float,
        typer.Option(min=0, max=1, metavar="SHARE", help="The share that two people label blind."),
    ] = 0.0,
    blind: Annotated[
        bool, typer.Option("--blind", help="Show no suggestions in any record.")
    ] = False,
    matching: Annotated[
        str, typer.Option(metavar="TEXT", help="Only records whose name contains this text.")
    ] = "",
    again: Annotated[
        bool, typer.Option("--again", help="Give finished records to a second person, blind.")
    ] = False,
) -> None:
    """Assign unfinished records to annotators."""
    with open_project(where) as project:
        with project.read() as connection:
            lead = default_annotator(connection)
            people = people_named(connection, names)
        order = AssignmentRequest(people, records, double, blind, matching, again)
        plan, _ = assign(project, lead, order)
    for line in plan.summary():
        typer.echo(line)
    for person in people:
        typer.echo(f"  {person.name}: {plan.count_for(person)}")


@commands.command("agreement")
def show_agreement(where: ProjectArgument, as_json: JsonOption = False) -> None:
    """Compare each pair of annotators on the sentences that both confirmed."""
    with open_project(where) as project, progress_bar() as progress:
        pairs = agreement(project, progress)
    if as_json:
        print_json({"pairs": [pair.as_json() for pair in pairs]})
    elif not pairs:
        typer.echo("No sentence has been confirmed by two people. See `cner assign --double`.")
    else:
        typer.echo("\n\n".join("\n".join(_table(pair)) for pair in pairs))


@commands.command()
def pack(
    where: ProjectArgument,
    out: Annotated[Path, typer.Argument(metavar="PACK", help="A new file, or a pack to refresh.")],
    annotator: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Whose records to pack. Required for a new pack."),
    ] = None,
    deidentify: DeidentifyOption = False,
    style: StyleOption = None,
    unchecked: UncheckedOption = False,
) -> None:
    """Write an annotator's records as a pack, or refresh a pack and keep its work."""
    from app.workflow.packs.identifiers import pack_warning
    from app.workflow.packs.write import write_pack

    how = deidentification(deidentify, style, unchecked)
    with open_project(where) as project, progress_bar() as progress:
        with project.read() as connection:
            owner = None if annotator is None else annotator_named(connection, annotator)
        print_warning(None if how else pack_warning(project, out, owner, progress))
        packed = write_pack(project, out, owner, progress, how)
    for line in packed.summary():
        typer.echo(line)


@commands.command()
def merge(
    where: ProjectArgument, packs: Annotated[list[Path], typer.Argument(metavar="PACK...")]
) -> None:
    """Merge the work in packs into the project. Conflicts are listed, and kept for adjudication."""
    with open_project(where) as project, progress_bar() as progress:
        with project.read() as connection:
            lead = default_annotator(connection)
        merged, _ = merge_packs(project, lead, packs, progress)
    for line in (line for one in merged for line in one.summary()):
        typer.echo(line)


@commands.command()
def copy(
    where: ProjectArgument,
    target: Annotated[
        str, typer.Argument(metavar="TARGET", help="A new file, or an empty database's URL.")
    ],
) -> None:
    """Copy a whole project from a file to a server, or back."""
    with open_project(where) as project, progress_bar() as progress:
        location = copy_project(project, target, progress)
    typer.echo(f"Copied to {location}. From now on, work in only one of the two.")


def _table(pair: Pair) -> Iterable[str]:
    groups: dict[str, Figures] = {"Without suggestions" if pair.remark else "All": pair.together}
    groups |= {str(KIND_NAMES[kind]): figures for kind, figures in pair.by_kind.items()}
    rows: list[tuple[str, ...]] = [("", *_COLUMNS)]
    rows += [(name, str(one.sentences), *_cells(one.overall)) for name, one in groups.items()]
    rows[2:2] = [(f"  {label}", "", *_cells(one)) for label, one in pair.together.by_label.items()]
    rows += [
        (str(layer.title), str(one.sentences), f"{one.count_a}/{one.count_b}", f"{one.f1:.3f}")
        for layer, one in pair.together.other_layers
    ]
    width = max(len(row[0]) for row in rows)
    yield f"{pair.a} and {pair.b}"
    for name, *cells in rows:
        yield name.ljust(width) + "".join(cell.rjust(12) for cell in cells)
    if pair.remark:
        yield str(pair.remark)


def _cells(measures: Measures) -> list[str]:
    ratios = ("-" if value is None else f"{value:.3f}" for value in measures.ratios)
    return [f"{measures.entities_a}/{measures.entities_b}", *ratios]
