"""Identifiers stay out of what clinical models learn from, and out of the suggested terms."""

from app.workflow.core.layers import ENTITIES
from app.workflow.identifiers import marking
from app.workflow.models.seen_data import SeenData
from app.workflow.queue.pool import read_pool
from app.workflow.training.dataset import read_training_data
from app.workflow.training.layer_data import read_layer_data
from cner_model.identifiers import Identifier, Kind
from cner_model.text import no_progress
from tests.samples import add_records, labelled, person, session_of, shown


def training_data(project):
    return read_training_data(project, read_pool(project, no_progress).sentences, no_progress)


def test_a_value_marked_once_is_blanked_everywhere_and_ends_earlier_models(file_project):
    spans = ("Disease", (0, 4)), ("Symptom", (4, 6))
    first, other = add_records(
        file_project,
        labelled("a", "蓝色摩托头痛，电话13912345678。", *spans, split="train"),
        "蓝色摩托头痛。",
    )
    before, session = training_data(file_project), session_of(file_project)
    assert shown(session, other) == ["Disease 蓝色摩托?", "Symptom 头痛?"]
    marking.accept(file_project, person(file_project).id, {first: [Identifier(0, 4, Kind.NAME)]})
    after = training_data(file_project)
    (passage,) = after.train
    assert (passage.text, after.unlabelled) == (
        "某某某某头痛，电话00000000000。",
        ["某某某某头痛。"],
    )
    assert [one.label for one in passage.entities] == ["Symptom"]
    assert read_layer_data(file_project, ENTITIES, no_progress).train[0].text == passage.text
    assert not before.seen_data.is_within(after.seen_data)
    assert SeenData.from_bytes(after.seen_data.to_bytes()).is_within(after.seen_data)
    assert shown(session_of(file_project), other) == ["Symptom 头痛?"]
