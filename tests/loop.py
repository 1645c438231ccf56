"""Helpers that fill a project with training data, train on it and work through its queue."""

import time
from dataclasses import replace

from sqlalchemy import select

from app.worker.foreground import train_now
from app.workflow.annotation import sentences as sentence_operations
from app.workflow.models.registry import model_versions
from app.workflow.queue.preferences import queue_preferences, save_queue_preferences
from app.workflow.queue.serving import Queue
from app.workflow.training.preferences import TrainingPreferences, save_training_preferences
from cner_model.tagger import TrainConfig
from cner_model.text import Record
from db.tables.corpus import records
from tests.samples import add_records, labelled, person

LEXICON = TrainConfig(model="lexicon")
SYMPTOMS = ("头痛", "发热", "咳嗽", "胸闷", "恶心", "腹泻")


def training_record(name, *symptoms, split="train", label="Symptom"):
    """Return a confirmed record with a sentence for each symptom."""
    text, entities = "", []
    for symptom in symptoms:
        text += f"{name}有{symptom}"
        entities.append((label, (len(text) - len(symptom), len(text))))
        text += "。"
    return labelled(name, text, *entities, split=split)


def add_training_records(project, count=2, split="train"):
    made = (training_record(f"{split}{number}", *SYMPTOMS, split=split) for number in range(count))
    return add_records(project, *made)


def open_records(count, sentences=1, split="train", name="r"):
    """Return unlabelled records in which no two sentences are the same."""
    return [
        Record(
            f"{name}{number}",
            "".join(f"{name}{number}第{at}天{SYMPTOMS[at % 6]}。" for at in range(sentences)),
            split=split,
        )
        for number in range(count)
    ]


def train(project, config=LEXICON):
    return str(train_now(project, config))


def prefer(project, config=LEXICON, every=0):
    save_training_preferences(project, TrainingPreferences(config, every))


def set_queue(project, **changes):
    with project.read() as connection:
        preferences = queue_preferences(connection)
    save_queue_preferences(project, replace(preferences, **changes))


def versions(project):
    with project.read() as connection:
        return model_versions(connection)


def record_id(project, name):
    with project.read() as connection:
        return connection.scalar(select(records.c.id).where(records.c.name == name))


def queue_of(project, name=None):
    return Queue(project, person(project, name))


def queued(project, name=None, count=1000):
    return [item.text for item in queue_of(project, name).upcoming(count)]


def work(session, count, seconds=None):
    """Confirm the queue's next sentences as they are shown, and return their queue items."""
    queue, served = Queue(session.project, session.annotator), []
    while len(served) < count and (item := queue.take()):
        sentence_operations.confirm(session, [session.view(item.sentence)], seconds)
        served.append(item)
    return served


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.03)
    return result
