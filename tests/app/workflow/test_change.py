from sqlalchemy import MetaData, Table

from app.workflow.annotation import entities, sentences
from app.workflow.core.change import Changed
from app.workflow.core.undo import undo
from tests.samples import add_records, session_of, views


def test_each_operation_says_what_kind_of_data_it_changed(file_project):
    (record,) = add_records(file_project, "头痛，发热。")
    session = session_of(file_project)
    sentence = views(session, record)[0].sentence

    assert entities.create(session, record, "Symptom", [(0, 2)]).changed == Changed.ANNOTATIONS
    assert sentences.flag(session, sentence, "?").changed == Changed.SENTENCE_FLAGS
    assert sentences.confirm(session, views(session, record)).affects(Changed.CONFIRMATIONS)
    assert undo(file_project, session.annotator.id).affects(Changed.CONFIRMATIONS)
    assert sentences.split_sentence(session, sentence, 3).affects(Changed.SENTENCES)
    assert not entities.create(session, record, "Symptom", [])


def test_the_table_of_a_new_layer_counts_as_annotations():
    assert Changed.from_tables([Table("identifiers", MetaData())]) == Changed.ANNOTATIONS
