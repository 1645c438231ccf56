"""Match a model file's labels with a project's."""

from collections.abc import Mapping, Sequence

from cner_model.text import CnerError, Label


def match_labels(
    of_model: Sequence[Label], of_project: Sequence[Label], chosen: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Map the ids of the model's labels to the project's. One without a match is left out.

    `chosen` pairs ids or names, and an empty one leaves a label out. The remaining labels are
    matched where an id or a name is the same.
    """
    matches = {one.id: _find(one.id, of_project) or _find(one.name, of_project) for one in of_model}
    for theirs, ours in (chosen or {}).items():
        matches[_required(theirs, of_model)] = ours and _required(ours, of_project)
    return {theirs: ours for theirs, ours in matches.items() if ours}


def _find(name: str, labels: Sequence[Label]) -> str:
    exact = (one.id for one in labels if one.id == name)
    alike = (one.id for one in labels if name.casefold() in (one.id.lower(), one.name.casefold()))
    return next(exact, "") or next(alike, "")


def _required(name: str, labels: Sequence[Label]) -> str:
    if found := _find(name, labels):
        return found
    raise CnerError(
        "There is no label “{name}”. Choose from: {names}.",
        name=name,
        names=", ".join(one.id for one in labels),
    )
