import pytest

from app.workflow.annotation import sentences
from app.workflow.annotation.hit_actions import label_hits, send_back, set_attribute_of_hits
from app.workflow.annotation.search import SearchQuery, Unlabelled, search
from app.workflow.core.rows import FlagKind
from app.workflow.core.undo import undo
from cner_model.text import Record
from tests.samples import add_records, labelled, session_of, shown, views


@pytest.fixture
def session(project):
    return session_of(project)


@pytest.fixture
def records(project):
    return add_records(
        project,
        labelled("done", "心悸。查心。", ("Symptom", (0, 2)), ("Test", (4, 5)), split="dev"),
        Record("open", "心律齐，100% ÁREA_ct。", split="train"),
    )


def hits(session, *query):
    return [hit for batch in search(session, SearchQuery(*query)) for hit in batch]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (["心"], [("done", (0, 1)), ("done", (4, 5)), ("open", (0, 1))]),
        (["心", "Symptom"], [("done", (0, 2))]),
        (["心", Unlabelled.ONLY], [("open", (0, 1))]),
        (["心", None, True], [("done", (0, 1)), ("done", (4, 5))]),
        (["", "Test"], [("done", (4, 5))]),
        (["", None, False], [("open",)]),
        (["%"], [("open", (7, 8))]),
        (["área_CT"], [("open", (9, 16))]),
        (["悸。查"], [("done", (1, 4))]),
        (["心.", None], []),
        (["心[悸律]", None, None, True], [("done", (0, 2)), ("open", (0, 2))]),
        ([r"\d+%\s|^查|x*", None, None, True], [("open", (4, 8))]),
        (["' OR 1=1 --\\"], []),
    ],
)
def test_a_query_filters_by_text_label_and_confirmation(session, records, query, expected):
    assert [(hit.record_name, *hit.fragments) for hit in hits(session, *query)] == expected


def test_hits_are_labelled_and_relabelled_in_one_step(project, session, records):
    inside, *others = hits(session, "心")
    assert inside.inside.label == "Symptom"
    label_hits(session, others, "Disease")
    found = [shown(session, record) for record in records]
    assert found == [["Symptom 心悸", "Disease 心"], ["Disease 心"]]
    undo(project, session.annotator.id)
    assert [shown(session, record) for record in records] == [["Symptom 心悸", "Test 心"], []]


def test_a_sentence_sent_back_keeps_its_entities_for_the_next_annotator(project, session):
    (record,) = add_records(
        project, labelled("a", "发热。好转。", ("Symptom", (0, 2))), by="second"
    )
    send_back(session, hits(session, "", "Symptom"), "规范已更新")
    author = session_of(project, "second")
    assert [view.confirmed for view in views(author, record)] == [False, True]
    assert views(author, record)[0].flag(FlagKind.RECHECK).text == "规范已更新"
    assert (shown(author, record), shown(session, record)) == (["Symptom 发热"], ["Symptom 发热?"])
    sentences.confirm(author, views(author, record))
    assert views(session, record)[0].flags == ()


def test_hits_are_found_by_attribute_and_given_one(session, records):
    def with_value(value, text=""):
        return [
            hit.fragments for hit in hits(session, text, None, None, False, ("Assertion", value))
        ]

    assert (with_value(""), with_value("absent")) == ([((0, 2),)], [])
    set_attribute_of_hits(
        session, hits(session, "心") + hits(session, "心悸"), ("Assertion", "absent")
    )
    assert (with_value(""), with_value("absent"), with_value("absent", "律")) == (
        [],
        [((0, 2),)],
        [],
    )
    undo(session.project, session.annotator.id)
    assert with_value("absent") == []
