from app.workflow.annotation import entities
from tests.samples import add_records, annotation_on, labelled, session_of, shown


def test_a_large_projects_terms_are_counted_a_part_at_a_time_and_each_once(project, monkeypatch):
    monkeypatch.setattr("app.workflow.suggestions.term_memory._ENTITIES_PER_READ", 1)
    terms = ["头痛", "发热", "咳嗽", "胸闷", "恶心", "腹泻", "乏力", "心悸"]
    made = (labelled(term, f"有{term}。", ("Symptom", (1, 3)), split="train") for term in terms)
    *sources, unread = add_records(project, *made, "、".join(terms))
    session = session_of(project)
    assert len(shown(session, unread)) == 2
    entities.delete(session, [annotation_on(session_of(project), sources[-1], "心悸")])
    entities.delete(session, [annotation_on(session_of(project), sources[0], "头痛")])
    for _ in terms:
        found = shown(session, unread)
    assert found == [f"Symptom {term}?" for term in terms[1:-1]]
