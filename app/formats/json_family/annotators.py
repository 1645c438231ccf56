"""Choose one person's labels from a file that holds several people's."""

from collections.abc import Mapping
from typing import TypeVar

from app.formats.core.problems import listed
from app.formats.core.reading import ReadContext
from cner_model.text import CnerError

Labels = TypeVar("Labels")


def whose_labels(versions: Mapping[str, Labels], context: ReadContext) -> str | None:
    """Name the person whose version of a record is read, or None if the chosen one has none.

    Versions that differ are never joined, because the result would be nobody's work.
    """
    context.annotators.update(dict.fromkeys(versions))
    wanted = context.options.labelled_by
    if wanted is not None:
        return wanted if wanted in versions else None
    first = next(iter(versions), None)
    if first is not None and any(labels != versions[first] for labels in versions.values()):
        raise labelled_differently(list(versions))
    return first


def check_chosen_person(context: ReadContext) -> None:
    """Refuse a mistyped name, which would otherwise leave out every label."""
    wanted = context.options.labelled_by
    if wanted is not None and wanted not in context.annotators and not context.options.text_only:
        raise CnerError(
            "The files hold no labels by “{name}”. They name these people: {names}.",
            name=wanted,
            names=listed(list(context.annotators), 20) or "-",
        )


def labelled_differently(names: list[str]) -> CnerError:
    return CnerError(
        "Several people labelled this record differently: {names}. Read one person's labels at "
        "a time (--labelled-by).",
        names=listed(names),
    )
