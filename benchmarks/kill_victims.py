"""The work that `benchmarks.kills` interrupts. Each victim tells of what it has finished."""

import json
import random
from itertools import count

from app.formats import ReadOptions, read_corpus
from app.worker.foreground import train_now
from app.workflow.annotation import entities, sentences
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import open_project
from app.workflow.core.undo import undo
from app.workflow.demo import DEMO_RECORDS
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.models.registry import current_version
from cner_model.tagger import TrainConfig
from cner_model.text import Fragment
from db import schema
from db.tables.corpus import records

RECORDS_AN_IMPORT = 6
STARTED = ("started",)


def edit(path, chance: random.Random, tell) -> None:
    """Before a deletion or an undo it withdraws its word, since either outcome is then right."""
    session = AnnotationSession(open_project(path))
    session.hide_suggestions = True
    with session.project.read() as connection:
        waiting = records.select().where(records.c.name.like("import-%"))
        record_ids = connection.scalars(waiting.order_by(records.c.position)).all()
    tell(STARTED)
    while True:
        record_id = chance.choice(record_ids)
        view = chance.choice(session.views(record_id, Fragment(0, len(session.text(record_id)))))
        if view.confirmed or view.sentence.span.end - view.sentence.span.start < 5:
            continue
        start = chance.randrange(view.sentence.span.start, view.sentence.span.end - 4)
        spans = [(start, start + 1), (start + 2, start + 4)]
        if any(item.entity.start == start for item in view.items):
            continue
        [made] = entities.create(session, record_id, "Symptom", spans).entity_ids
        tell(("entity", made, True))
        view = session.view(view.sentence)
        match chance.choice(["keep", "keep", "confirm", "delete", "undo"]):
            case "confirm":
                sentences.confirm(session, [view], seconds=1.0)
                tell(("confirmation", view.sentence.id, True))
            case "delete":
                tell(("entity", made, None))
                entities.delete(session, [item for item in view.items if item.entity.id == made])
                tell(("entity", made, False))
            case "undo":
                tell(("entity", made, None))
                undo(session.project, session.annotator.id)
                tell(("entity", made, False))


def import_records(path, chance: random.Random, tell) -> None:
    project = open_project(path)
    texts = demo_texts()
    tell(STARTED)
    while True:
        tell(("import", import_batch(project, texts, chance), True))


def demo_texts() -> list[str]:
    return [record.text for record in read_corpus([DEMO_RECORDS], ReadOptions()).records]


def import_batch(project, texts, chance: random.Random) -> str:
    batch, file = f"import-{chance.getrandbits(48):x}", project.location.path.with_suffix(".jsonl")
    lines = (
        json.dumps({"id": f"{batch}/{number}", "text": text})
        for number, text in enumerate(chance.sample(texts, RECORDS_AN_IMPORT))
    )
    file.write_text("\n".join(lines))
    import_files(project, ImportRequest([file]))
    return batch


def train(path, chance: random.Random, tell, model: str) -> None:
    project = open_project(path)
    settings = {"epochs": "1", "pretrain": "false"} if model == "paper" else {}
    tell(STARTED)
    for seed in count(chance.randrange(1000)):
        train_now(project, TrainConfig(model=model, seed=seed, settings=settings))
        with project.read() as connection:
            tell(("model", current_version(connection).id, True))


def migrate(path, _chance: random.Random, tell, migrations) -> None:
    schema.MIGRATIONS = migrations
    tell(STARTED)
    open_project(path).close()
    tell(("migration", "", True))
