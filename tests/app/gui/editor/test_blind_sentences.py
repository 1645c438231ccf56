from app.workflow.queue.preferences import QueueMode, queue_mode
from cner_model.text import Record


def test_the_annotator_is_told_why_a_sentence_has_no_suggestions(open_window):
    annotator = open_window(Record("a", "头痛。", split="dev"), "发热。")
    notice = annotator.window.workspace.notice
    assert notice.isVisible()
    assert "used to score the model" in notice.text.text()
    annotator.press("Return")
    assert not notice.isVisible()


def test_confirming_a_record_leaves_its_unread_blind_sentences(open_window, boxes):
    annotator = open_window(
        Record("a", "".join(f"第{day}天头痛。" for day in range(60)), split="dev")
    )
    annotator.press("Ctrl+Return")
    confirmed = annotator.confirmed
    assert (confirmed[0], confirmed[-1], boxes) == (True, False, [])
    assert annotator.window.editor_state.index == confirmed.index(False)
    assert "left for you to read" in annotator.status_message


def test_the_project_menu_switches_the_finishing_of_started_records(open_window, file_project):
    menus = open_window("头痛。").window.menus
    for expected in (QueueMode.FINISH, QueueMode.SENTENCES):
        menus.run("finish_records")
        with file_project.read() as connection:
            assert queue_mode(connection) == expected
