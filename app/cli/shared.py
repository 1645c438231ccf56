"""The arguments and output that commands have in common."""

import gc
import json
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import Signature, signature
from typing import Annotated, Any

import typer

from app.formats import FORMATS, FaultyFilesError, ReadOptions, TableOptions
from app.formats.core.reading import Offsets
from app.workflow.files.unsafe_places import network_warning
from cner.store.location import Location
from cner_model.text import CnerError, Message, Progress


def _warn_of_network_drive(project: str) -> str:
    if (path := Location.parse(project).path) and (warning := network_warning(path)):
        typer.echo(warning, err=True)
    return project


ProjectArgument = Annotated[
    str,
    typer.Argument(
        metavar="PROJECT",
        help="A .cner file, or a PostgreSQL URL.",
        callback=_warn_of_network_drive,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print only JSON.")]


def name_option(flag: str, text: str) -> object:
    """Return a Typer option that takes a NAME."""
    return typer.Option(flag, metavar="NAME", help=text)


EncodingOption = Annotated[
    str | None,
    name_option("--encoding", "The files' encoding, such as gb18030. Default: detected."),
]
SkipBadOption = Annotated[
    bool, typer.Option("--skip-bad", help="Read what has no errors, and list what is skipped.")
]


def with_read_options(
    *, format_flag: str = "--format", leave_out: Collection[str] = ()
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options that say how files are read, gathered in its `reading` parameter.

    `format_flag` is for commands whose `--format` means something else.
    """
    declared = dict(signature(_read_options).parameters)
    formats = typer.Option(
        format_flag, metavar="F", help=f"{', '.join(FORMATS)}. Default: detected."
    )
    declared["input_format"] = declared["input_format"].replace(
        annotation=Annotated[str | None, formats]
    )
    added = [option for name, option in declared.items() if name not in leave_out]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_options(**arguments: Any) -> None:
            reading = _read_options(**{one.name: arguments.pop(one.name) for one in added})
            try:
                command(**arguments, reading=reading)
            except FaultyFilesError as error:
                advice = str(error).replace("(--format)", f"({format_flag})")
                if error.can_skip and "skip_bad" not in leave_out:
                    raise CnerError(
                        "{problems}\nFix them, or skip them with --skip-bad.", problems=advice
                    ) from None
                raise CnerError("{problems}", problems=advice) from None

        own = [one for one in signature(command).parameters.values() if one.name != "reading"]
        with_options.__signature__ = Signature([*own, *added])  # type: ignore[attr-defined]
        with_options.__annotations__ = {one.name: one.annotation for one in (*own, *added)}
        return with_options

    return decorate


def _read_options(
    *,
    input_format: str | None = None,
    text_only: Annotated[
        bool, typer.Option("--text-only", help="Ignore the files' labels.")
    ] = False,
    skip_bad: SkipBadOption = False,
    encoding: EncodingOption = None,
    sheet: Annotated[str | None, name_option("--sheet", "The workbook's sheet to read.")] = None,
    text_columns: Annotated[
        list[str] | None,
        name_option("--text-column", "A column of text. Repeat it for several sections."),
    ] = None,
    id_column: Annotated[
        str | None, name_option("--id-column", "The column that names the records.")
    ] = None,
    patient_column: Annotated[
        str | None, name_option("--patient-column", "The column of patient ids.")
    ] = None,
    dropped: Annotated[
        list[str] | None, name_option("--drop-column", "A column or JSON field to leave out.")
    ] = None,
    kept: Annotated[
        list[str] | None,
        name_option("--keep-column", "A column to keep although it looks personal."),
    ] = None,
    tag_columns: Annotated[
        list[int] | None,
        typer.Option("--tag-column", metavar="N", help="The CoNLL column to read, from 1."),
    ] = None,
    labelled_by: Annotated[
        str | None, name_option("--labelled-by", "Whose labels to read, if a file has several.")
    ] = None,
    offsets: Annotated[
        Offsets | None, typer.Option(help="What JSON offsets count, if the file does not show it.")
    ] = None,
    keep_markup: Annotated[
        bool, typer.Option("--keep-markup", help="Read what looks like inline labels as text.")
    ] = False,
    decode_html: Annotated[
        bool, typer.Option("--decode-html", help="Decode &nbsp; and the like in unlabelled text.")
    ] = False,
) -> ReadOptions:
    table = TableOptions(
        sheet,
        id_column,
        patient_column,
        tuple(text_columns or ()),
        tuple(dropped or ()),
        tuple(kept or ()),
    )
    return ReadOptions(
        format=input_format,
        encoding=encoding,
        text_only=text_only,
        skip_bad=skip_bad,
        table=table,
        tag_columns=tuple(tag_columns or ()),
        labelled_by=labelled_by,
        offsets=offsets,
        keep_markup=keep_markup,
        decode_html=decode_html,
    )


def print_lines(lines: Iterable[object]) -> None:
    for line in lines:
        typer.echo(str(line))


def print_afterwards(work: Callable[[Progress], Iterable[object]]) -> None:
    """Run work behind a progress bar, and then print the lines that it gave, even if it failed."""
    lines: list[object] = []
    try:
        with progress_bar() as progress:
            lines.extend(work(progress))
    finally:
        print_lines(lines)


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False, indent=2))


@contextmanager
def fewer_collections() -> Iterator[None]:
    """Collect garbage less often, for work that makes millions of small objects."""
    before = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show a progress bar on stderr while the block runs, and yield its callback."""
    from rich import console, progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=(stderr := console.Console(stderr=True)),
        transient=True,
        redirect_stdout=False,
        disable=not stderr.is_terminal,
    ) as bar:
        task = bar.add_task("", total=None)
        shown: tuple[Message, int, int] | None = None

        def report(stage: Message, done: int, total: int) -> None:
            nonlocal shown
            # A large file reports the same share for many of its records.
            if shown != (stage, done, total):
                shown = stage, done, total
                bar.update(task, description=str(stage), completed=done, total=total or None)

        yield report
