from PySide6.QtCore import QPoint
from sqlalchemy import select

from app.gui.editor.navigation import Navigator
from app.gui.editor.questions import LineDialog
from app.gui.editor.state import EditorState, TextPosition
from app.gui.editor.stopwatch import IDLE_SECONDS, Stopwatch
from app.workflow.annotation.browse import RecordFilter
from app.workflow.core.change import Change
from cner_model.text import Record
from db.tables.history import events
from db.tables.labelling import confirmations
from tests.samples import add_records, labelled, session_of
from tools.window_driver import wait_until


def test_without_a_window_the_navigator_passes_over_finished_work(file_project):
    ids = add_records(file_project, "甲。乙。", labelled("done", "丙。"), "丁。")
    navigator = Navigator(EditorState(session_of(file_project)))
    navigator.follows_queue, navigator.records = False, ids
    navigator.begin(None)
    places = []
    for _ in range(3):
        navigator.advance(Change())
        places.append(navigator.editor_state.position)
    assert places == [TextPosition(ids[0], 2), TextPosition(ids[2], 0), TextPosition(ids[2], 0)]
    navigator.back()
    assert navigator.editor_state.position == TextPosition(ids[0], 2)


def test_the_stopwatch_leaves_out_breaks_and_other_windows():
    times = iter([0, 4, 5 + IDLE_SECONDS, 7 + IDLE_SECONDS, 100, 103])
    stopwatch = Stopwatch(lambda: next(times))
    stopwatch.switch_to("first")
    stopwatch.note_activity()
    stopwatch.note_activity()
    stopwatch.switch_to("second")
    stopwatch.pause()
    stopwatch.note_activity()
    stopwatch.note_activity()
    assert (stopwatch.seconds("first"), stopwatch.seconds("second")) == (6, 3)


def test_the_head_of_the_queue_stays_in_sight_when_the_focus_is_far_down_it(
    open_window, file_project
):
    add_records(file_project, *(f"第{number}天头痛。" for number in range(30)))
    annotator = open_window()
    annotator.wait_until_idle()
    queue = annotator.window.workspace.queue
    queue.select_row(queue.model.items[-1].sentence)
    assert queue.rows.verticalScrollBar().maximum() > 0
    assert queue.rows.verticalScrollBar().value() == 0


def test_enter_works_through_the_queue_and_logs_the_time(open_window, file_project):
    add_records(file_project, "头痛。发热。", "咳嗽。")
    annotator = open_window()
    assert "Why this sentence" in annotator.window.workspace.header.state.text()
    served = set()
    for _ in range(3):
        served.add(annotator.sentence)
        annotator.press("Enter")
    assert served == {"头痛。", "发热。", "咳嗽。"}
    assert "no more sentences" in annotator.status_message
    annotator.wait_until_idle()
    assert annotator.window.workspace.queue.empty.isVisible()
    with file_project.read() as connection:
        timed = select(events.c.active_seconds).where(events.c.operation == "confirm")
        assert [0 < seconds < 30 for seconds in connection.scalars(timed)] == [True] * 3


def test_skip_go_back_and_reopen(open_window):
    annotator = open_window("头痛。发热。咳嗽。")
    annotator.press("Return", "K")
    assert (annotator.sentence, annotator.confirmed) == ("咳嗽。", [True, False, False])
    annotator.press("Alt+Left", "Alt+Left", "Ctrl+R")
    assert (annotator.sentence, annotator.confirmed) == ("头痛。", [False] * 3)
    assert "0 confirmed" in annotator.window.workspace.header.state.text()


def test_a_question_is_asked_shown_and_answered(open_window):
    annotator = open_window("头痛。")
    window = annotator.window
    for begin, typed in (
        (lambda: annotator.press("L"), "<i>哪个？"),
        (lambda: annotator.click_widget(window.workspace.notice.buttons[0]), "症状"),
    ):
        begin()
        dialog = next(one for one in window.findChildren(LineDialog) if one.isVisible())
        wait_until(dialog.isActiveWindow)
        dialog.field.setText(typed)
        annotator.press("Return")
        annotator.return_to_window()
    assert window.workspace.notice.text.text() == "Question: <i>哪个？\nAnswer: 症状"
    assert annotator.confirmed == [False]


def test_a_record_is_confirmed_whole_and_unseen_text_is_asked_about(open_window, boxes):
    annotator = open_window("头痛。发热。", "".join(f"第{day}日。" for day in range(40)))
    annotator.press("Ctrl+Return")
    assert (annotator.sentence, boxes) == ("第0日。", [])
    annotator.press("Ctrl+Return")
    assert "not been on the screen" in boxes[0]
    assert annotator.confirmed == [True] * 40


def test_sentences_that_are_only_read_ahead_do_not_count_as_seen(open_window):
    annotator = open_window("".join(f"第{day}日。" for day in range(80)))
    state, column = annotator.window.editor_state, annotator.window.canvas.column
    on_screen = {one.number for one in column.visible_sentences()}
    state.page.shown.clear()
    far = state.page.unread(range(80))[-1]
    state.preload(TextPosition(state.page.record_id, state.page.spans[far].start))
    annotator.press("Right")
    assert state.page.last_read(far)
    assert {one.number for one in column.visible_sentences()} == state.page.shown == on_screen


def test_repeats_are_confirmed_in_bulk_and_undone_in_one_step(open_window, boxes):
    annotator = open_window(
        labelled("a", "无发热。", ("Symptom", (1, 3))), "无发热。咳嗽。无发热。"
    )
    button = annotator.window.workspace.queue.repeats
    annotator.press("PgDown", "Ctrl+1")
    assert "(2)" in button.text()
    annotator.click_widget(button)
    assert annotator.confirmed == [True, False, True]
    annotator.press("Ctrl+Z")
    assert annotator.confirmed == [False] * 3


def test_sentences_are_split_and_merged(open_window):
    annotator = open_window("头痛，发热。咳嗽。")
    annotator.click("发")
    annotator.press("Shift+S")
    assert annotator.sentence == "发热。"
    annotator.press("Shift+J")
    assert (annotator.sentence, len(annotator.confirmed)) == ("发热。咳嗽。", 2)


def test_undo_survives_a_restart_and_goes_to_its_place(open_window):
    first = open_window("头痛。", "发热。")
    first.label("头痛")
    first.press("PgDown")
    first.window.close()
    annotator = open_window()
    assert (annotator.sentence, annotator.window.navigator.follows_queue) == ("发热。", False)
    annotator.press("Ctrl+Z")
    assert (annotator.sentence, annotator.shown) == ("头痛。", [])
    annotator.press("Ctrl+Y")
    assert annotator.shown == ["Symptom 头痛"]


def test_a_new_model_leaves_the_sentence_on_screen_alone(open_window, predict):
    annotator = open_window("头痛、发热。咳嗽。")
    predict(annotator, ("Symptom", (0, 2)))
    predict(annotator, ("Disease", (3, 5)), reopen=False)
    annotator.window.poller.poll()
    annotator.wait_until_idle()
    annotator.press("Return")
    assert annotator.shown == ["Symptom 头痛"]


def test_f9_shows_a_new_models_suggestions_in_the_current_sentence(open_window, predict):
    annotator = open_window("头痛、发热。")
    predict(annotator, ("Symptom", (3, 5)), reopen=False)
    assert annotator.shown == []
    annotator.press("F9")
    assert annotator.shown == ["Symptom 发热?"]


def test_blind_work_shows_and_accepts_no_suggestion(open_window, predict, file_project):
    annotator = open_window("咳嗽。头痛。")
    annotator.press("Ctrl+B", "Ctrl+Down")
    predict(annotator, ("Symptom", (0, 2)))
    assert annotator.window.editor_state.annotations == []
    annotator.press("Return", "Ctrl+B")
    assert annotator.shown == []
    with file_project.read() as connection:
        assert connection.scalar(select(confirmations.c.how)) == "blind"


def test_records_are_filtered_and_opened_by_mouse_and_by_keys(open_window):
    annotator = open_window(
        Record("a1", "头痛。"), labelled("b2", "发热。"), Record("b3", "咳嗽。")
    )
    records = annotator.window.workspace.records
    annotator.click_widget(
        records.rows.viewport(), QPoint(40, records.rows.rowViewportPosition(1) + 9)
    )
    assert annotator.sentence == "发热。"
    annotator.press("Ctrl+G", "3", "Return")
    assert (annotator.sentence, annotator.shown) == ("咳嗽。", [])
    records.name.clear()
    records.record_filter.setCurrentIndex(records.record_filter.findData(RecordFilter.FINISHED))
    annotator.wait_until_idle()
    assert [records.model.index(row).data() for row in range(records.model.rowCount())] == ["b2"]
