"""Write records so that the output appears whole or not at all."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from app.disk.atomic import remove_leftovers
from app.formats.catalogue import WRITABLE, format_named
from app.formats.replacing import replacing
from app.formats.writing import Loss, Losses, WriteOptions, Writing
from cner_model.schemes import SCHEMES
from cner_model.text import CnerError, Label, Message, Record


@dataclass(frozen=True, slots=True)
class Written:
    out: Path
    records: int
    entities: int
    splits: dict[str, int]
    losses: tuple[Loss, ...]
    caveats: tuple[Message, ...]

    def named(self, loss: Loss) -> list[str]:
        """The instances worth listing: none when they are simply all of the records."""
        return [] if loss.of_written and loss.count == self.records > 1 else loss.instances


def write_corpus(
    records: Iterable[Record],
    labels: Iterable[Label],
    out: Path,
    options: WriteOptions,
    losses: Losses | None = None,
) -> Written:
    """OUT is checked before the first record is asked for. `losses` may be added to meanwhile."""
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
    writing = Writing(options, labels, losses or Losses())
    with replacing(out, is_file=bool(row.suffix), overwrite=options.overwrite) as draft:
        row.write(records, draft, writing)
    writing.caveats += map(_leftover_notice, remove_leftovers(out.resolve()))
    return Written(
        out,
        writing.records,
        writing.entities,
        dict(writing.splits),
        tuple(writing.losses),
        tuple(writing.caveats),
    )


def _leftover_notice(folder: Path) -> Message:
    return Message(
        "{folder} is left from an earlier export and may hold record text. Please delete it.",
        folder=folder,
    )
