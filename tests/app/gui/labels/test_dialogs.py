import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from app.gui.labels.cue_editor import CueEditor
from app.gui.labels.label_editor import LabelEditor
from app.gui.labels.muted_terms import MutedTerms
from app.gui.labels.relation_type_editor import RelationTypeEditor
from app.gui.search.dialog import FIRST_HITS, SearchDialog
from app.gui.search.hit_table import CONTEXT, RECORD
from app.workflow.annotation import entities
from app.workflow.annotation.label_editing import muted
from cner_model.text import Attribute, Record, RelationType
from tests.samples import labelled

LEFT = Qt.MouseButton.LeftButton


def opened(annotator, command, kind):
    annotator.window.menus.run(command)
    return annotator.window.findChild(kind)


@pytest.fixture
def find(qtbot):
    def search_for(annotator, words):
        dialog = opened(annotator, "search", SearchDialog)
        qtbot.waitUntil(dialog.isActiveWindow)
        dialog.text.setText(words)
        QTest.keyClick(dialog.text, Qt.Key.Key_Return)
        qtbot.waitUntil(lambda: not dialog.is_searching)
        return dialog

    return search_for


def test_ticked_hits_are_labelled_and_undone_together(open_window, find):
    annotator = open_window("<b>头痛</b>。无头痛。又头痛。")
    dialog = find(annotator, "头痛")
    QTest.mouseClick(dialog.tick_all, LEFT, pos=QPoint(8, dialog.tick_all.height() // 2))
    box = dialog.view.visualRect(dialog.table.index(1, RECORD))
    QTest.mouseClick(dialog.view.viewport(), LEFT, pos=QPoint(box.left() + 12, box.center().y()))
    QTest.mouseClick(dialog.apply, LEFT)
    assert annotator.shown == ["Symptom 头痛", "Symptom 头痛?", "Symptom 头痛"]
    annotator.window.menus.run("undo")
    assert annotator.shown == []


def test_a_hit_shows_markup_as_typed_and_opens_its_sentence(open_window, find):
    annotator = open_window("今日查房。", "好转。<b>x</b>头痛。")
    dialog = find(annotator, "痛")
    cell = dialog.table.index(0, CONTEXT)
    assert "&lt;b&gt;x" in cell.data(Qt.ItemDataRole.ToolTipRole)
    dialog.view.setCurrentIndex(cell)
    QTest.keyClick(dialog.view, Qt.Key.Key_Return)
    assert annotator.sentence == "<b>x</b>头痛。"


def test_a_long_search_pauses_until_all_is_asked_for(open_window, find, qtbot):
    dialog = find(open_window(*(Record(str(n), "痛。" * 10) for n in range(60))), "痛")
    assert FIRST_HITS <= len(dialog.table.hits) < 600
    QTest.mouseClick(dialog.more, LEFT)
    qtbot.waitUntil(lambda: not dialog.is_searching)
    assert len(dialog.table.hits) == 600


def test_a_changed_guideline_leads_to_sending_its_sentences_back(open_window, qtbot, monkeypatch):
    annotator = open_window(labelled("a", "发热。好转。", ("Symptom", (0, 2))))
    editor = opened(annotator, "edit_labels", LabelEditor)
    editor.form.guideline.setPlainText("含程度词")
    QTest.mouseClick(editor.recheck, LEFT)
    dialog = annotator.window.findChild(SearchDialog)
    qtbot.waitUntil(lambda: not dialog.is_searching)
    dialog.tick_all.click()
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("程度词", True))
    QTest.mouseClick(dialog.send, LEFT)
    assert annotator.window.session.labels[0].guideline == "含程度词"
    assert (annotator.confirmed, annotator.shown) == ([False, True], ["Symptom 发热"])


def test_a_new_label_works_by_its_key_at_once(open_window):
    annotator = open_window("腹部平软")
    editor = opened(annotator, "edit_labels", LabelEditor)
    QTest.mouseClick(editor.add, LEFT)
    QTest.keyClicks(editor.form.name, "Body part")
    editor.form.label_id.setText("Body")
    editor.form.key.setCurrentText("B")
    for column, text in enumerate(("Side", "left， right")):
        editor.form.attributes.model().setData(
            editor.form.attributes.model().index(0, column), text
        )
    QTest.mouseClick(editor.finish, LEFT)
    annotator.return_to_window()
    annotator.wait_until_idle()
    annotator.label("腹部", "B")
    assert annotator.shown == ["Body 腹部"]
    assert annotator.window.session.labels[-1].attributes == (Attribute("Side", ("left", "right")),)


def test_an_invalid_edit_stays_in_the_form(open_window, boxes):
    editor = opened(open_window("发热"), "edit_labels", LabelEditor)
    editor.form.key.setCurrentText("2")
    editor.labels.setCurrentRow(2)
    assert "belongs to" in boxes[0]
    assert (editor.labels.currentRow(), editor.form.key.currentText()) == (0, "2")


def test_labels_are_merged(open_window, monkeypatch):
    annotator = open_window(labelled("a", "发热。", ("Symptom", (0, 2))))
    editor = opened(annotator, "edit_labels", LabelEditor)
    monkeypatch.setattr(QInputDialog, "getItem", lambda *_, **__: ("疾病", True))
    QTest.mouseClick(editor.merge, LEFT)
    assert (annotator.shown, editor.form.name.text()) == (["Disease 发热"], "疾病")


def test_a_cue_typed_in_the_editor_proposes_its_value(open_window):
    annotator = open_window("祖母哮喘")
    annotator.label("哮喘", "3")
    editor = opened(annotator, "edit_cues", CueEditor)
    editor.table.item(4, 1).setText("母亲、祖母")
    QTest.mouseClick(editor.save, LEFT)
    assert annotator.annotations[0].proposed == {"Assertion": "family"}


def test_a_muted_term_can_be_allowed_again(open_window):
    annotator = open_window("发热。又发热。")
    annotator.label("发热")
    entities.never_suggest(annotator.window.session, annotator.annotations[1])
    dialog = opened(annotator, "muted_terms", MutedTerms)
    dialog.terms.selectAll()
    QTest.mouseClick(dialog.allow, LEFT)
    assert muted(annotator.window.session) == []


def test_an_attribute_is_set_on_the_ticked_hits(open_window, find):
    annotator = open_window(labelled("a", "无头痛。", ("Symptom", (1, 3))))
    dialog = find(annotator, "头痛")
    dialog.tick_all.click()
    dialog.new_value.setCurrentText("absent (Assertion)")
    QTest.mouseClick(dialog.set_value, LEFT)
    assert annotator.annotations[0].entity.attributes == {"Assertion": "absent"}


def test_a_relation_type_is_added_by_ticking_labels(open_window, boxes):
    annotator = open_window("头痛。")
    editor = opened(annotator, "edit_relation_types", RelationTypeEditor)
    editor.form.name.setText("用于")
    QTest.mouseClick(editor.finish, LEFT)
    assert boxes == ["Tick at least one label under From, and one under To."]
    for ticks, row in ((editor.form.heads, 3), (editor.form.tails, 2), (editor.form.tails, 0)):
        QTest.mouseClick(ticks.viewport(), LEFT, pos=ticks.visualItemRect(ticks.item(row)).center())
    QTest.mouseClick(editor.finish, LEFT)
    added = RelationType("用于", "用于", ("Medication",), ("Symptom", "Disease"))
    assert annotator.window.session.relation_types == (added,)
