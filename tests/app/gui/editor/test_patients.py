from app.workflow.annotation.browse import record_ids
from cner_model.text import Record

RECORDS = (
    Record("入院", "头痛三天。", patient="007", metadata={"科室": "心内科", "性别": "<b>男"}),
    Record("门诊", "发热。", patient="008", metadata={"科室": "心内科", "性别": "女"}),
    Record("出院", "头痛好转。", patient="007"),
    Record("会诊", "无殊。"),
)


def test_an_annotator_sees_the_patient_and_steps_through_their_records(open_window):
    annotator = open_window(*RECORDS)
    header = annotator.window.workspace.header
    assert header.patient.text() == "Patient 007 · 科室: 心内科 · 性别: <b>男"

    annotator.press("Ctrl+PgDown", "Ctrl+PgDown")
    assert (header.name.text(), annotator.status_message) == (
        "出院",
        "Record 2 of this patient's 2",
    )
    annotator.press("Ctrl+PgUp")
    assert header.name.text() == "入院"
    annotator.press("PgDown", "PgDown", "PgDown", "Ctrl+PgUp")
    assert (header.patient.isVisible(), annotator.status_message) == (
        False,
        "This record has no patient id.",
    )

    session = annotator.window.session
    first, second, third, _ = record_ids(session)
    assert record_ids(session, "007") == [first, third]
    assert record_ids(session, "心内 女") == [second]
