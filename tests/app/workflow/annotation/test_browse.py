from app.workflow.annotation import sentences
from app.workflow.annotation.browse import RecordFilter, progress_counts, record_ids, summaries
from app.workflow.team.assignments import AssignmentRequest, assign
from cner_model.text import Record
from tests.samples import add_records, labelled, person, session_of, views


def test_filters_sort_records_by_their_progress(project):
    done, asked, skipped = add_records(
        project, labelled("50%", "甲。"), Record("b", "乙。丙。"), Record("c", "丁。")
    )
    session = session_of(project)
    sentences.confirm(session, views(session, asked)[:1])
    sentences.flag(session, views(session, asked)[1].sentence, "?")
    sentences.skip(session, views(session, skipped)[0].sentence)
    assert {
        record_filter: record_ids(session, record_filter=record_filter)
        for record_filter in RecordFilter
    } == {
        RecordFilter.ALL: [done, asked, skipped],
        RecordFilter.UNFINISHED: [asked, skipped],
        RecordFilter.FINISHED: [done],
        RecordFilter.FLAGGED: [asked],
        RecordFilter.SKIPPED: [skipped],
        RecordFilter.ASSIGNED: [],
    }
    assert record_ids(session, "%") == [done]
    summary = summaries(session, [asked])[asked]
    assert (summary.confirmed, summary.sentences, summary.flagged) == (1, 2, True)
    assert progress_counts(session) == (2, 4)


def test_a_colleague_s_work_does_not_finish_a_shared_record(project):
    (record,) = add_records(project, "甲。")
    first, second = session_of(project, "first"), session_of(project, "second")
    assign(
        project, person(project), AssignmentRequest([first.annotator, second.annotator], double=1.0)
    )
    sentences.confirm(first, views(first, record))
    assert record_ids(first, record_filter=RecordFilter.FINISHED) == [record]
    assert record_ids(second, record_filter=RecordFilter.FINISHED) == []
    assert record_ids(second, record_filter=RecordFilter.ASSIGNED) == [record]
