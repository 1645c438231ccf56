import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.gui.adjudication.window import AdjudicationWindow
from app.workflow.team.disputes import find_disputes
from cner_model.text import Record
from tests.samples import add_records, session_of
from tests.teams import assign_to, finish
from tools.window_driver import CTRL, PLAIN, wait_until

TEXT = "全身皮肤粗糙、苍白，头晕头痛。"
SHARED_HEAD = [(2, 6), "1", (2, 4), (7, 9, CTRL), "1"]
ON_BAR = QPoint(0, 18)

# A step is a key, a drag between two offsets, or a click at one offset.
CASES = {
    "a boundary key moves a shared head in both entities": (
        [*SHARED_HEAD, 2, "[", "["],
        [("Symptom", ((0, 4), (7, 9)), {}), ("Symptom", ((0, 6),), {})],
    ),
    "dragging an edge moves a shared head in both entities": (
        [*SHARED_HEAD, (2, 0, PLAIN, ON_BAR)],
        [("Symptom", ((0, 4), (7, 9)), {}), ("Symptom", ((0, 6),), {})],
    ),
    "an attribute key sets the value on all unless all have it": (
        [(10, 12), "1", "W", (12, 14), "1", (9, 14), "W"],
        [("Symptom", (span,), {"Assertion": "absent"}) for span in ((10, 12), (12, 14))],
    ),
    "an attribute key unsets the value if all have it": (
        [(10, 12), "1", "W", "W"],
        [("Symptom", ((10, 12),), {})],
    ),
    "relabelling drops attributes that the new label lacks": (
        [(10, 12), "1", "W", "2"],
        [("Test", ((10, 12),), {})],
    ),
    "labelling the same text again keeps its attributes": (
        [(10, 12), "1", "W", (10, 12), "1"],
        [("Symptom", ((10, 12),), {"Assertion": "absent"})],
    ),
    "another label on the same text makes a second entity": (
        [(10, 12), "1", (10, 12), "3"],
        [("Disease", ((10, 12),), {}), ("Symptom", ((10, 12),), {})],
    ),
    "a split keeps the attributes in both halves": (
        [(10, 14), "1", "E", 12, "S"],
        [("Symptom", (span,), {"Assertion": "possible"}) for span in ((10, 12), (12, 14))],
    ),
    "delete removes the clicked entity": (
        [(10, 12), "1", (12, 14), "1", 10, "Del"],
        [("Symptom", ((12, 14),), {})],
    ),
}


def perform(driver, canvas, steps):
    def drag(start, end, modifiers=PLAIN, shift=None):
        first, last = (canvas.point_of(0, at) + (shift or QPoint()) for at in (start, end))
        if start == end:
            first = last = first + QPoint(7, 0)
        QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, modifiers, first)
        QTest.mouseMove(canvas.viewport(), last)
        QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, modifiers, last)

    for step in steps:
        if isinstance(step, str):
            driver.press(step)
        else:
            drag(*((step, step) if isinstance(step, int) else step))


def described(entities):
    return sorted((one.label, one.fragments, dict(one.attributes)) for one in entities)


@pytest.mark.parametrize(("steps", "expected"), CASES.values(), ids=list(CASES))
def test_the_same_keys_give_the_same_entities_in_both_windows(
    open_window, file_project, steps, expected
):
    (disputed,) = add_records(file_project, Record("a", TEXT))
    assign_to(file_project, "An", "Bo", double=1)
    finish(session_of(file_project, "An"), disputed, "Test 全")
    finish(session_of(file_project, "Bo"), disputed)
    lead = open_window(Record("b", TEXT + "无。"))

    perform(lead, lead.window.canvas, steps)
    in_main_window = described(one.entity for one in lead.annotations if not one.suggested)

    view = AdjudicationWindow(lead.window, find_disputes(file_project))
    view.show()
    view.activateWindow()
    wait_until(lambda: QApplication.activeWindow() is view)
    perform(lead, view.canvas, steps)
    in_ruling = described(view.adjudication.position.ruling.entities)
    view.close()

    assert in_main_window == in_ruling == expected
