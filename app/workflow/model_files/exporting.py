"""Write the models that are in use as one file."""

from dataclasses import replace
from pathlib import Path

from app.disk.atomic import atomic_file
from app.formats import Notice
from app.workflow.core.pack_identity import refuse_in_pack
from app.workflow.core.project import Project
from app.workflow.import_export.summaries import Summary
from app.workflow.model_files import privacy
from app.workflow.model_files.card import card_lines, make_card
from app.workflow.models.registry import ModelVersion, current_version
from cner.store.model_file import read_models
from cner_model.model_contents import for_sharing
from cner_model.model_file import SUFFIX, TASKS, ModelFile, is_model_file
from cner_model.text import CnerError, Message, Progress, no_progress


def export_model(
    project: Project, out: Path, overwrite: bool = False, progress: Progress = no_progress
) -> Summary:
    """Write a model file, or nothing if it would hold a known identifier."""
    _check_target(out, overwrite)
    stored, versions = _in_use(project)
    privacy.refuse_outdated(project, versions, progress)
    file = privacy.with_masked_guidelines(project, stored, progress)
    notices = [Notice(Message("Identifiers in the guidelines were masked."))] * (file != stored)
    progress(Message("Looking for identifiers"), 0, 0)
    privacy.refuse_identifiers(project, file)
    with project.read() as connection:
        card = make_card(connection, file, versions)
    models = {task: for_sharing(one) for task, one in file.models.items()}
    file = replace(file, models=models, card=card)
    with atomic_file(out) as draft:
        draft.write_bytes(file.to_bytes())
    headline = Message(
        "Wrote {out}. It holds no record and no known identifier, but it does hold the words and "
        "terms that the models learned.",
        out=out,
    )
    return Summary(headline, [*notices, *map(Notice, card_lines(file))])


def _in_use(project: Project) -> tuple[ModelFile, dict[str, ModelVersion]]:
    """Read the models with their versions, again if the worker switches one meanwhile."""

    def versions() -> dict[str, ModelVersion]:
        with project.read() as connection:
            refuse_in_pack(connection)
            return {task: one for task in TASKS if (one := current_version(connection, task))}

    while True:
        before, file = versions(), read_models(project)
        if before == versions():
            return file, before


def _check_target(out: Path, overwrite: bool) -> None:
    if not is_model_file(out):
        raise CnerError("The name of a model file must end in {suffix}.", suffix=SUFFIX)
    if not out.exists():
        return
    try:
        ModelFile.read(out)
    except CnerError:
        raise CnerError(
            "{out} is not an earlier model file, so it was left as it is. Choose another name.",
            out=out,
        ) from None
    if not overwrite:
        raise CnerError(
            "{out} already exists. Choose another name, or replace it (--overwrite).", out=out
        )
