"""A small invented corpus with regular labels, and helpers that read the lead's figures."""

import random
from dataclasses import replace

from app.worker.foreground import train_now
from app.workflow.reports.dashboard_data import (
    read_corpus_figures,
    read_labelling_figures,
    read_review,
)
from app.workflow.training.preferences import TrainingPreferences, save_training_preferences
from cner_model.tagger import TrainConfig
from tests.samples import labelled, person

SYMPTOMS = ("头痛", "发热", "咳嗽", "腹泻", "胸闷", "乏力")
TESTS = ("血常规", "心电图", "胸片", "尿常规")
LEXICON = TrainConfig(model="lexicon")


def visit(number, split="train", symptom=None):
    """Return a record of one unique sentence, with two symptoms and a test."""
    chance = random.Random(number)
    first, second = chance.sample(SYMPTOMS, 2)
    first, test = symptom or first, chance.choice(TESTS)
    text = f"第{number}天诉{first}伴{second}，查{test}。"
    marked = (("Symptom", first), ("Symptom", second), ("Test", test))
    entities = [(label, (text.index(term), text.index(term) + len(term))) for label, term in marked]
    return labelled(f"visit {number}", text, *entities, split=split)


def visits(count, split="train", first=0):
    return [visit(number, split) for number in range(first, first + count)]


def rare_visits(count):
    """Return records that each have a unique symptom, so a model must learn from the context."""
    return [visit(at, symptom=chr(0x5000 + at) + chr(0x6000 + at)) for at in range(count)]


def relabelled(record, label):
    """Return the record with another label on its first entity."""
    first, *others = record.entities
    return replace(record, entities=(replace(first, label=label), *others))


def train_lexicon(project):
    save_training_preferences(project, TrainingPreferences(LEXICON, 0))
    train_now(project)


def labelling_of(project, viewer=None):
    return read_labelling_figures(project, person(project, viewer))


def corpus_of(project):
    return read_corpus_figures(project, labelling_of(project))


def review_of(project, viewer=None):
    return read_review(project, person(project, viewer))
