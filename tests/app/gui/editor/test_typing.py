"""Typed text is kept through a new model, a colleague's edit and a failed save."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QInputDialog

from app.gui.dashboard.window import open_dashboard
from app.gui.search.dialog import open_search
from app.workflow.annotation.label_editing import save_label
from app.workflow.annotation.search import SearchQuery
from app.workflow.core.rows import FlagKind
from app.workflow.reports.dashboard_data import read_model_figures
from cner.store.faults import StoreError
from tests.samples import labelled, session_of
from tools.window_driver import wait_until


@pytest.fixture
def full_disk(file_project):
    def refuse():
        raise StoreError("The disk is full.")

    @contextmanager
    def while_full():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(file_project, "write", refuse)
            yield

    return while_full


@pytest.fixture
def noting(open_window):
    """An annotator with the focus in an entity's empty note."""
    annotator = open_window("头痛。发热。")
    annotator.label("头痛")
    annotator.press("M")
    annotator.field = annotator.window.workspace.details.note
    return annotator


def test_a_new_model_leaves_a_composition_alone(noting, predict, monkeypatch):
    QApplication.sendEvent(noting.field, QInputMethodEvent("xu yao", []))
    # Qt tells the input method to drop its composition whenever the text is set.
    resets = []
    monkeypatch.setattr(noting.field, "setText", resets.append)
    predict(noting, ("Disease", (0, 1)), reopen=False)
    noting.window.editor_state.refresh()
    assert resets == []


def test_a_new_model_leaves_the_caret_where_it_is(noting):
    noting.press("A", "Return", "M")
    noting.window.editor_state.refresh()
    noting.press("B", "Return")
    assert noting.annotations[0].entity.note == "ab"


def test_a_colleagues_new_label_waits_for_the_note(noting, file_project):
    QApplication.sendEvent(noting.field, QInputMethodEvent("xu yao", []))
    other = session_of(file_project, "An")
    save_label(other, replace(other.labels[1], name="化验"), other.labels[1].id)
    wait_until(lambda: noting.window.session.labels[1].name == "化验")
    assert QApplication.focusWidget() is noting.field
    committed = QInputMethodEvent()
    committed.setCommitString("需要")
    QApplication.sendEvent(noting.field, committed)
    noting.press("Return", "Right")
    assert noting.annotations[0].entity.note == "需要"
    assert noting.window.menus.commands["label Test"].action.text() == "化验"


@pytest.mark.parametrize("leave", ["enter", "button", "click", "close"])
def test_a_note_that_cannot_be_saved_stays_in_its_field(noting, full_disk, boxes, leave):
    noting.press("A", "B")
    with full_disk():
        {
            "enter": lambda: noting.press("Return"),
            "button": lambda: noting.click_widget(
                noting.window.workspace.action_bar.buttons["confirm"]
            ),
            "click": lambda: noting.click("发热"),
            "close": noting.window.close,
        }[leave]()
        QApplication.processEvents()
    assert len(boxes) == 1
    assert "disk is full" in boxes[0]
    assert (noting.field.text(), noting.window.isVisible()) == ("ab", True)
    noting.press("Return")
    assert (noting.annotations[0].entity.note, noting.confirmed) == ("ab", [False, False])


def test_a_note_that_cannot_be_saved_can_be_discarded(noting, full_disk, boxes):
    with full_disk():
        noting.press("A", "Return", "Esc")
    assert (noting.field.text(), noting.window.canvas.hasFocus(), len(boxes)) == ("", True, 1)


def test_a_failed_send_back_keeps_its_reason_and_ticks(open_window, full_disk, boxes, monkeypatch):
    annotator = open_window(labelled("a", "发热。", ("Symptom", (0, 2))))
    dialog = open_search(annotator.window, SearchQuery("发热"))
    wait_until(lambda: not dialog.is_searching)
    dialog.tick_all.click()
    with full_disk():
        monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("程度词", True))
        dialog.send.click()
    monkeypatch.setattr(QInputDialog, "getText", lambda *offered: (offered[-1], True))
    dialog.send.click()
    assert annotator.window.editor_state.view.flag(FlagKind.RECHECK).text == "程度词"


def test_a_new_model_leaves_a_half_typed_setting_alone(open_window, file_project):
    page = open_dashboard(open_window("头痛。").window).settings
    page.dev_share.lineEdit().setText("")
    typed = page.dev_share.text()
    page.show_models(read_model_figures(file_project))
    assert page.dev_share.text() == typed
