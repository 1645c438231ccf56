from dataclasses import replace

from app.workflow.annotation import entities
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.coverage import refresh_coverage
from app.workflow.core.finished_records import finished_records
from app.workflow.core.gold import gold_records
from cner_model.text import Entity, Fragment, Link
from db.tables.team import assignments
from tests.samples import add_records, item, labelled, person, session_of


def test_the_short_cut_takes_only_simple_records_and_agrees_with_gold(project):
    noted = Entity("Symptom", (Fragment(1, 3),), {"Assertion": "absent"}, "笔记", "T1")
    base = labelled(
        "plain", " 头痛。皮肤粗糙、苍白\n", ("Symptom", (4, 6), (9, 11)), ("Symptom", (4, 8))
    )
    base = replace(base, entities=(*base.entities, noted), patient="p", metadata={"科": "内"})
    changes = {
        "plain": {},
        "unset": {},
        "drafted on": {},
        "twice": {},
        "shared": {},
        "partly": {"confirmed": (Fragment(0, 4),)},
        "linked": {"links": (Link("#1", "note", "Other", (("", "T1"),)),)},
    }
    added = add_records(
        project, *(replace(base, name=name, **change) for name, change in changes.items())
    )
    ids, lead, colleague = (
        dict(zip(changes, added, strict=True)),
        person(project),
        person(project, "王"),
    )
    session = session_of(project)
    entities.set_attribute(session, [item(session, ids["unset"], "头痛")], "Assertion", "")
    with project.write() as connection:
        inserter = BulkInserter(connection, "zh", colleague.id)
        inserter.attach(
            ids["drafted on"], replace(base, entities=(Entity.at("Test", (1, 2)),), confirmed=())
        )
        inserter.attach(ids["twice"], replace(base, entities=()))
        inserter.finish()
        refresh_coverage(connection, ids["twice"])
        for one in (lead, colleague):
            row = {"id": one.id, "record_id": ids["shared"], "annotator_id": one.id, "blind": False}
            connection.execute(assignments.insert(), row)
    for annotator, names in ((None, ["plain", "unset", "drafted on"]), (colleague, [])):
        with project.read() as connection:
            quick = finished_records(connection, added, annotator)
        gold = {
            one.id: one.record for one in gold_records(project, annotator=annotator, drafts=True)
        }
        assert quick == {ids[name]: gold[ids[name]] for name in names}
