"""Label files from outside the project, and write them in any format."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from app.formats import Notice, ReadOptions, WriteOptions, write_corpus
from app.formats.core.problems import listed
from app.workflow.import_export.summaries import Summary, export_summary, skipped_parts
from app.workflow.prediction.notes import Notes, read_notes
from app.workflow.prediction.run import Models, Run
from cner_model.labelling import with_assertion
from cner_model.text import CnerError, Message, Progress, no_progress


def predict_files(
    models: Models,
    paths: Sequence[Path],
    out: Path,
    reading: ReadOptions,
    writing: WriteOptions,
    progress: Progress = no_progress,
    *,
    keep_entities: bool = False,
) -> Summary:
    """Label the files and write the results to `out`, ignoring any labels in them.

    With `keep_entities`, the files' own entities get their attributes, relations and codes.
    """
    file = models.file
    if keep_entities:
        others = {task: one for task, one in file.models.items() if task != "entities"}
        models = replace(models, file=replace(file, models=others))
    reading = replace(reading, text_only=not keep_entities)
    writing = replace(writing, language=file.language, relation_types=tuple(file.relation_types))
    with read_notes(paths, reading, file, out, progress) as notes:
        if keep_entities and not notes.labels:
            raise CnerError(
                "{paths} has no entities to keep. Leave out --keep-entities to have them found.",
                paths=listed(paths, longest=300),
            )
        run = Run(models, out, progress)
        labelled = run.label(notes, notes.characters)
        written = write_corpus(labelled, map(with_assertion, file.labels), out, writing)
    run.finish()
    summary = export_summary(written)
    notices = [*run_notices(models, run, notes), *summary.notices]
    return replace(summary, notices=notices, skipped=notes.findings.problems)


def run_notices(models: Models, run: Run, notes: Notes | None) -> Iterator[Notice]:
    """Yield what there is to say about the files that were read and the models that were used."""
    if not models.fast and (missing := models.file.missing_encoder):
        yield Notice(missing, needs_attention=True)
    if run.resumed:
        yield Notice(Message("Records that a stopped run had labelled: {n:,}", n=run.resumed))
    if notes is None:
        return
    remedy = Message("The details give each cause. Mend the files and run this again.")
    yield from skipped_parts(notes.findings.problems, remedy)
    if unknown := sorted(notes.labels - {label.id for label in models.file.labels}):
        yield Notice(
            Message("Nothing was predicted for labels that the project does not have"),
            unknown,
            len(unknown),
            needs_attention=True,
            remedy=Message("Give them the ids or the names of the project's labels."),
        )
    yield from notes.findings.notices
