"""The tasks that `benchmarks.kills` runs in a child process and then kills.

Each task calls `report` with (kind, key, exists) after every change that it has saved.
"""

import json
import random
from itertools import count

from app.formats import ReadOptions, read_corpus
from app.worker.foreground import train_now
from app.workflow.annotation import codes, entities, relations, sentences
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import open_project
from app.workflow.core.undo import undo
from app.workflow.demo import DEMO_RECORDS
from app.workflow.identifiers import marking
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.models.registry import model_versions
from app.workflow.models.tasks import ENTITY_TASK, LAYER_TASKS
from cner_model.identifiers import Identifier, Kind
from cner_model.tagger import TrainConfig
from cner_model.text import Fragment
from db import schema
from db.tables.corpus import records

RECORDS_PER_IMPORT = 6
STARTED = ("started",)


def edit(path, rng: random.Random, report) -> None:
    """Create, confirm, delete, undo and add to the other layers at random, until killed.

    Before a deletion or an undo it reports None, since the entity may then rightly exist or not.
    """
    session = AnnotationSession(open_project(path))
    session.hide_suggestions, session.waits_for_models = True, False
    with session.project.read() as connection:
        waiting = records.select().where(records.c.name.like("import-%"))
        record_ids = connection.scalars(waiting.order_by(records.c.position)).all()
    report(STARTED)
    while True:
        record_id = rng.choice(record_ids)
        view = rng.choice(session.views(record_id, Fragment(0, len(session.text(record_id)))))
        if view.confirmed or view.sentence.span.end - view.sentence.span.start < 5:
            continue
        start = rng.randrange(view.sentence.span.start, view.sentence.span.end - 4)
        spans = [(start, start + 1), (start + 2, start + 4)]
        if any(annotation.entity.start == start for annotation in view.annotations):
            continue
        [made] = entities.create(session, record_id, "Symptom", spans).entity_ids
        report(("entity", made, True))
        view = session.view(view.sentence)
        match rng.choice(["layers", "layers", "confirm", "delete", "undo"]):
            case "layers":
                add_layers(session, view.sentence, made, report)
            case "confirm":
                sentences.confirm(session, [view], seconds=1.0)
                report(("confirmation", view.sentence.id, True))
            case "delete":
                report(("entity", made, None))
                entities.delete(
                    session, [item for item in view.annotations if item.entity.id == made]
                )
                report(("entity", made, False))
            case "undo":
                report(("entity", made, None))
                undo(session.project, session.annotator.id)
                report(("entity", made, False))


def add_layers(session, sentence, entity_id: str, report) -> None:
    """Give an entity a value and a relation to a new one with a code, and mark an identifier."""

    def shown(wanted):
        return next(one for one in session.view(sentence).annotations if one.entity.id == wanted)

    entities.set_attribute(session, [shown(entity_id)], "Assertion", "absent")
    report(("value", entity_id, True))
    start, record_id = shown(entity_id).entity.start, sentence.record_id
    [cause] = entities.create(session, record_id, "Disease", [(start + 1, start + 2)]).entity_ids
    report(("entity", cause, True))
    [relation] = relations.create(session, "Causes", shown(cause), shown(entity_id)).link_ids
    report(("relation", relation, True))
    [code] = codes.add(session, shown(cause), "DEMO:001").link_ids
    report(("code", code, True))
    places = {record_id: [Identifier(start, start + 1, Kind.NAME)]}
    marking.accept(session.project, session.annotator.id, places)
    report(("identifier", (record_id, start), True))


def import_records(path, rng: random.Random, report) -> None:
    """Import batches of records until killed."""
    project = open_project(path)
    texts = demo_texts()
    report(STARTED)
    while True:
        report(("import", import_batch(project, texts, rng), True))


def demo_texts() -> list[str]:
    return [record.text for record in read_corpus([DEMO_RECORDS], ReadOptions()).records]


def import_batch(project, texts, rng: random.Random) -> str:
    """Import some of the texts as one file, and return the prefix of the records' names."""
    batch, file = f"import-{rng.getrandbits(48):x}", project.location.path.with_suffix(".jsonl")
    lines = (
        json.dumps({"id": f"{batch}/{number}", "text": text})
        for number, text in enumerate(rng.sample(texts, RECORDS_PER_IMPORT))
    )
    file.write_text("\n".join(lines))
    import_files(project, ImportRequest([file]))
    return batch


def train(path, rng: random.Random, report, model: str) -> None:
    """Train the models of every layer in turn, until killed."""
    project = open_project(path)
    settings = {"epochs": "1", "pretrain": "false"} if model == "paper" else {}
    report(STARTED)
    tasks = [ENTITY_TASK, *LAYER_TASKS]
    for seed in count(rng.randrange(1000)):
        task = tasks[seed % len(tasks)]
        train_now(project, TrainConfig(model=model, seed=seed, settings=settings), task=task)
        with project.read() as connection:
            report(("model", model_versions(connection, task=task)[-1].id, True))


def migrate(path, _rng: random.Random, report, migrations) -> None:
    """Open the project with these migrations, which upgrades it."""
    schema.MIGRATIONS = migrations
    report(STARTED)
    open_project(path).close()
    report(("migration", "", True))
