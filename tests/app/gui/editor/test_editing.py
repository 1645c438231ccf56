from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tools.window_driver import CTRL, PLAIN


def assertions(annotator):
    return [annotation.entity.attributes.get("Assertion") for annotation in annotator.annotations]


def test_ctrl_drag_makes_a_discontiguous_entity(open_window):
    annotator = open_window("皮肤粗糙、苍白")
    annotator.drag("皮肤")
    annotator.drag("苍白", CTRL)
    annotator.press("1")
    assert annotator.shown == ["Symptom 皮肤…苍白"]


def test_a_pinned_fragment_is_added_to_each_new_entity_in_the_sentence(open_window):
    annotator = open_window("皮肤粗糙、苍白、黄染。无发热。")
    annotator.drag("皮肤")
    annotator.press("P")
    for words in ("粗糙", "苍白", "黄染", "发热"):
        annotator.label(words)
    assert annotator.shown == [
        "Symptom 皮肤粗糙",
        "Symptom 皮肤…苍白",
        "Symptom 皮肤…黄染",
        "Symptom 发热",
    ]


def test_a_record_is_annotated_by_keyboard_alone(open_window):
    annotator = open_window("左肺癌伴咳嗽。皮肤粗糙、苍白。左、右下肢无水肿。")
    right, select = ["Right"], ["Shift+Right"]
    annotator.press(*select * 3, "3", "Home", *select * 2, "2", *right * 2, *select * 2, "1")
    annotator.press("Return", *select * 2, "P", "Ctrl+Shift+Right", "1", "Right")
    annotator.press("Ctrl+Shift+Right", "1", "Return")
    annotator.press(*select, "F", *right * 2, *select * 2, "F", *right, *select * 2, "1")
    annotator.press("Home", *right * 2, *select * 3, "F", *right, *select * 2, "1", "Return")
    assert annotator.shown == [
        *("Test 左肺", "Disease 左肺癌", "Symptom 咳嗽", "Symptom 皮肤粗糙", "Symptom 皮肤…苍白"),
        *("Symptom 左…下肢…水肿", "Symptom 右下肢…水肿"),
    ]
    assert assertions(annotator)[-2:] == ["absent", "absent"]
    assert annotator.confirmed == [True] * 3


def test_suggestions_are_accepted_rejected_and_relabelled_in_turn(open_window, predict):
    annotator = open_window("头痛、发热、肺炎、咳嗽")
    predict(annotator, *(("Symptom", (start, start + 2)) for start in (0, 3, 6, 9)))
    assert annotator.drawn[0].caption.evidence == ""
    annotator.press("Ctrl+U")
    assert annotator.drawn[0].caption.evidence == "87%"
    annotator.press("N", "Space", "Del", "3")
    assert annotator.shown == ["Symptom 头痛", "Disease 肺炎", "Symptom 咳嗽?"]
    assert (annotator.annotations[0].source, annotator.annotations[0].model_id) == (
        "model",
        "model-1",
    )
    annotator.press("C")
    assert annotator.shown == ["Symptom 头痛", "Disease 肺炎"]


def test_a_term_is_suggested_at_once_until_the_annotator_says_never(open_window):
    annotator = open_window("头痛三天。昨日头痛。今日头痛。")
    annotator.label("头痛")
    annotator.wait_until_idle()
    drawn = [
        layout.sentence.entities
        for _, _, layout in annotator.window.canvas.column.visible_sentences()
    ]
    assert [entities[0].is_suggestion for entities in drawn] == [False, True, True]
    annotator.press("Return", "N", "Shift+Del")
    assert annotator.shown == ["Symptom 头痛"]


def test_ctrl_click_selects_entities_and_one_key_joins_them(open_window, predict):
    annotator = open_window("皮肤无黄染")
    predict(annotator, ("Test", (0, 2)), ("Symptom", (3, 5)))
    annotator.click("肤", CTRL)
    annotator.click("染", CTRL)
    annotator.press("J")
    assert annotator.shown == ["Symptom 皮肤…黄染"]


def test_entities_are_joined_by_dragging_over_them_or_by_keys(open_window, predict):
    annotator = open_window("皮肤无黄染，腹部无压痛")
    predict(
        annotator, ("Test", (0, 2)), ("Symptom", (3, 5)), ("Test", (6, 8)), ("Symptom", (9, 11))
    )
    annotator.press("Tab", "F", "Tab", "Tab", "J")
    annotator.drag("部无压")
    annotator.press("J")
    assert annotator.shown == ["Symptom 皮肤…黄染", "Symptom 腹部…压痛"]


def test_ctrl_click_adds_one_fragment_of_another_entity(open_window, predict):
    annotator = open_window("皮肤无苍白、黄染")
    predict(annotator, ("Symptom", (0, 2), (3, 5)))
    annotator.click("肤", CTRL)
    annotator.drag("黄染", CTRL)
    annotator.press("1")
    assert annotator.shown == ["Symptom 皮肤…苍白?", "Symptom 皮肤…黄染"]


def test_one_key_splits_at_the_caret(open_window, predict):
    annotator = open_window("头晕头痛")
    predict(annotator, ("Symptom", (0, 4)))
    annotator.click("头痛")
    annotator.press("S")
    assert annotator.shown == ["Symptom 头晕", "Symptom 头痛"]


def test_a_fragment_is_added_and_removed_with_the_attributes_kept(open_window):
    annotator = open_window("皮肤稍苍白")
    annotator.label("苍白")
    annotator.press("E")
    annotator.drag("皮肤", CTRL)
    annotator.press("J")
    assert (annotator.shown, assertions(annotator)) == (["Symptom 皮肤…苍白"], ["possible"])
    annotator.click("白")
    annotator.press("X")
    assert (annotator.shown, assertions(annotator)) == (["Symptom 皮肤"], ["possible"])


def test_keys_move_a_boundary_and_step_over_spaces(open_window):
    annotator = open_window("a mild dry cough")
    annotator.label("dry")
    annotator.press("Q", "[", ".", ".", ",")
    assert (annotator.shown, assertions(annotator)) == (["Symptom d dry c"], ["present"])
    annotator.press("]", ",")
    assert annotator.shown == ["Symptom dry"]


def test_dragging_a_shared_fragment_moves_it_in_every_entity(open_window, predict):
    annotator = open_window("全身皮肤无苍白、黄染")
    predict(annotator, ("Symptom", (2, 4), (5, 7)), ("Symptom", (2, 4), (8, 10)))
    point, on_bar = annotator.window.canvas.point_of, QPoint(1, 18)
    annotator.drag_between(point(0, 2) + on_bar, point(0, 0) + on_bar)
    assert annotator.shown == ["Symptom 全身皮肤…苍白", "Symptom 全身皮肤…黄染"]


def test_a_drag_from_the_edge_of_a_new_entity_selects_rather_than_reshapes(open_window):
    annotator = open_window("头晕头痛")
    annotator.label("头晕")
    annotator.label("头痛")
    assert annotator.shown == ["Symptom 头晕", "Symptom 头痛"]


def test_clicks_cycle_through_overlapping_entities(open_window, predict):
    annotator = open_window("左肺癌")
    predict(annotator, ("Disease", (0, 3)), ("Test", (0, 2)))
    selected_key = []
    for _ in range(3):
        annotator.click("肺")
        selected_key.append(annotator.window.selected_text)
    assert selected_key == ["左肺", "左肺癌", "左肺"]


def test_a_double_click_selects_a_word(open_window):
    annotator = open_window("no fever today")
    window = annotator.window
    point = window.canvas.viewport().mapTo(window, window.canvas.point_of(0, 5))
    QTest.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, PLAIN, point)
    assert window.selected_text == "fever"


def test_a_proposed_value_is_visible_and_one_key_sets_a_whole_selection(open_window):
    annotator = open_window("无头痛、发热，血压正常")
    for words, key in (("头痛", "1"), ("发热", "1"), ("血压", "2")):
        annotator.label(words, key)
    values = [
        [(one.text, one.is_suggestion) for one in tag.caption.values] for tag in annotator.drawn
    ]
    assert values == [[("absent", True)], [("absent", True)], []]
    annotator.press("Ctrl+A", "T")
    assert assertions(annotator) == ["family", "family", None]
    annotator.press("T", "Return")
    assert assertions(annotator) == [None] * 3


def test_a_note_is_saved_when_a_button_is_clicked_and_dropped_on_escape(open_window):
    annotator = open_window("头痛。发热。")
    annotator.label("头痛")
    annotator.press("M", "A", "Esc", "M", "B")
    annotator.click_widget(annotator.window.workspace.action_bar.buttons["confirm"])
    assert annotator.annotations[0].entity.note == "b"
    assert annotator.confirmed == [True, False]


def test_an_entity_across_sentences_is_drawn_in_each(open_window):
    annotator = open_window("皮肤。" + "无。" * 20 + "苍白。")
    annotator.press(
        "Shift+Right", "Shift+Right", "F", *["Down"] * 21, "Home", "Ctrl+Shift+Right", "1"
    )
    assert annotator.shown == ["Symptom 皮肤…苍白"]
    (entity_row,) = annotator.window.canvas.column.layout(21).entity_rows
    assert entity_row.continues_before
    assert annotator.window.editor_state.selected_annotation.entity.fragments == ((0, 2), (43, 45))
