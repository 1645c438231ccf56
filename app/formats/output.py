"""Write records so that the output appears whole or not at all."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from app.disk.atomic import remove_leftovers
from app.formats.catalogue import WRITABLE, format_named
from app.formats.core.notices import Notice
from app.formats.core.replacing import replacing
from app.formats.core.writing import Losses, WriteContext, WriteOptions
from cner_model.schemes import SCHEMES
from cner_model.text import CnerError, Label, Message, Record


@dataclass(frozen=True, slots=True)
class WriteResult:
    """What an export wrote, and what it left out or changed."""

    out: Path
    records: int
    entities: int
    splits: dict[str, int]
    losses: tuple[Notice, ...]
    caveats: tuple[Notice, ...]
    """What holds for the export as a whole."""


def write_corpus(
    records: Iterable[Record],
    labels: Iterable[Label],
    out: Path,
    options: WriteOptions,
    losses: Losses | None = None,
    check: Callable[[Path], None] | None = None,
) -> WriteResult:
    """Write the records to `out`, which is checked before the first record is asked for.

    The caller may add to `losses` while it yields the records. `check` is given the finished files
    before they appear, and raises to have them deleted.
    """
    row = format_named(options.format)
    if row.write is None:
        raise CnerError(
            "{name} can be read but not written. Choose from: {names}.",
            name=row.name,
            names=", ".join(WRITABLE),
        )
    if options.scheme not in SCHEMES:
        raise CnerError(
            "There is no scheme “{name}”. Choose from: {names}.",
            name=options.scheme,
            names=", ".join(SCHEMES),
        )
    context = WriteContext(options, labels, losses or Losses(), row.holds)
    with replacing(
        out, is_file=bool(row.export_suffix), overwrite=options.overwrite, origin=options.origin
    ) as partial:
        row.write(records, partial, context)
        if check:
            check(partial)
    context.caveats += map(_leftover_notice, remove_leftovers(out.resolve()))
    return WriteResult(
        out,
        context.records,
        context.entities,
        dict(context.splits),
        tuple(context.losses),
        tuple(context.caveats),
    )


def _leftover_notice(folder: Path) -> Notice:
    what = Message(
        "{folder} is left from an earlier export and may hold record text. Please delete it.",
        folder=folder,
    )
    return Notice(what, needs_attention=True)
