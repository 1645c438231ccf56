import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from app.gui.common.command import Menu
from app.gui.editor.context_menu import context_menu
from app.gui.editor.shortcut_sheet import ShortcutSheet
from app.worker.foreground import train_now
from app.workflow.core.project import create_project
from app.workflow.suggestions import registry
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.source import SuggestionSource
from app.workflow.terminologies.stored import add_terminology
from cner_model.text import Attribute, Entity, Label, Message, Record, RelationType
from cner_model.text.links import Concept, Relation
from tests.layer_samples import add_layers, linked_record
from tests.samples import add_records, person, views

STAGES = Attribute("Stage", (*(f"T{number}" for number in range(30)), "终末期"))
LABELS = [
    Label("Symptom", "症状", "#e69f00", "1"),
    Label("Body", "部位", "#56b4e9", "2"),
    Label("Disease", "疾病", "#cc79a7", "3", attributes=(STAGES,)),
]
TYPES = [
    RelationType("Site", "位于", ("Symptom",), ("Body",)),
    RelationType("Causes", "导致", ("Disease", "Symptom"), ("Disease", "Symptom")),
    RelationType("Shows", "提示 & 支持", ("Symptom",), ("Disease",)),
]
CODES = [("J18.9", "肺炎"), ("J15.9", "细菌性肺炎"), ("I10", "高血压")]
TEXT = "胸部疼痛、憋闷。考虑肺炎。"
ENTITIES = [("Body", (0, 2)), ("Symptom", (2, 4)), ("Symptom", (5, 7)), ("Disease", (10, 12))]
SOURCE = SuggestionSource(name="test", description=Message("Test"), history=Message("test"))


class Everything(Recommender):
    """Suggests a site for each symptom, and a code for each disease."""

    sources = (SOURCE,)

    def recommend(self, context, suggestions):
        ids = {label.id: [] for label in LABELS}
        for one in suggestions.shown:
            ids[one.entity.label].append(one.entity.id)
        pairs = [(head, tail) for head in ids["Symptom"] for tail in ids["Body"]]
        suggestions.add_relations(
            SOURCE, [Relation("Site", *one, 0.9).as_link("") for one in pairs]
        )
        for disease in ids["Disease"]:
            links = [
                Concept(f"ICD10:{code}", name).as_link("", disease) for code, name in CODES[:2]
            ]
            suggestions.add_codes(SOURCE, links[:1])
            suggestions.offer_codes(SOURCE, links)


@pytest.fixture
def open_layers(open_window, tmp_path):
    with create_project(tmp_path / "layers.cner", LABELS, relation_types=TYPES) as project:
        add_terminology(project, person(project).id, "ICD10", ["Disease"], CODES)
        record = Record("r", TEXT, tuple(Entity.at(*one) for one in ENTITIES), split="train")
        windows = []

        def create(*recommenders):
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr("app.workflow.annotation.view_builder.RECOMMENDERS", recommenders)
                patch.setattr(registry, "RECOMMENDERS", [*registry.RECOMMENDERS, *recommenders])
                windows.append(open_window(record, project=project))
            return windows[-1]

        yield create
        windows[0].window.close()


def links(annotator):
    found = views(annotator.window.session, annotator.window.editor_state.page.record_id)
    described = {
        one.id: " ".join([one.type, *(end.entity.surface(TEXT) for end in one.ends)])
        + "?" * one.suggested
        for view in found
        for one in view.relations
    }
    codes = [one.code + "?" * one.suggested for view in found for one in view.codes]
    return sorted(described.values()) + sorted(codes)


def offered(annotator):
    window = annotator.window
    menu = context_menu(window, window.editor_state, window.menus)
    return [action.text().partition("\t")[0] for action in menu.actions() if action.text()]


def type_in_dialog(annotator, key, text):
    def answer():
        if (dialog := QApplication.activeModalWidget()) and dialog.field.hasFocus():
            timer.stop()
            QTest.keyClicks(dialog.field, text)
            QTest.keyClick(dialog.field, Qt.Key.Key_Return)
            dialog.done(dialog.result())

    timer = QTimer(interval=5, timeout=answer)
    timer.start()
    annotator.press(key)
    annotator.return_to_window()


def test_relations_are_made_and_edited_with_the_mouse(open_layers):
    annotator = open_layers()
    canvas, tag = annotator.window.canvas, annotator.tag_of
    annotator.drag_between(tag("胸部"), tag("疼痛"))
    assert links(annotator) == ["Site 疼痛 胸部"]
    annotator.drag_between(tag("胸部"), tag("肺炎"))
    assert annotator.status_message == "No type of relation joins 部位 and 疾病."
    annotator.drag_between(tag("憋闷"), tag("憋闷") + QPoint(200, 0))
    assert (links(annotator), canvas.linking) == (["Site 疼痛 胸部"], None)
    annotator.drag_between(tag("憋闷"), tag("肺炎"))
    annotator.press("2")
    assert links(annotator) == ["Shows 憋闷 肺炎", "Site 疼痛 胸部"]

    _, top, layout = canvas.column.placed(0)
    track = next(one for one in layout.tracks if not one.bundle.elsewhere)
    caption = track.caption_box.center().toPoint() + QPoint(layout.metrics.gutter, round(top))
    annotator.drag_between(caption, caption)
    assert annotator.window.workspace.details.words.text() == "疼痛 → 胸部"
    assert offered(annotator) == ["Delete or reject"]
    annotator.press("Del")
    assert (links(annotator), len(annotator.shown)) == (["Shows 憋闷 肺炎"], 4)
    annotator.press("Ctrl+Z")
    assert links(annotator) == ["Shows 憋闷 肺炎", "Site 疼痛 胸部"]


def test_relations_are_made_and_edited_with_keys_alone(open_layers):
    annotator = open_layers()
    canvas = annotator.window.canvas
    annotator.press("Tab", "-")
    targets = {key: Entity(*one).surface(TEXT) for key, one in canvas.linking.keys.items()}
    assert targets == {"1": "疼痛", "2": "憋闷"}
    assert not canvas.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    annotator.press("Del", "Esc", "-", "1", "-", "Tab", "Return")
    assert links(annotator) == ["Site 憋闷 胸部", "Site 疼痛 胸部"]
    assert (annotator.shown[0], annotator.confirmed) == ("Body 胸部", [False, False])
    annotator.press("=", "Shift+R")
    assert "only one way" in annotator.status_message
    annotator.press("Del", "=", "Del", "Ctrl+Down", "Tab", "-", "1", "1")
    assert links(annotator) == ["Causes 肺炎 憋闷"]
    annotator.press("=", "Shift+R")
    assert links(annotator) == ["Causes 憋闷 肺炎"]
    annotator.press("Shift+T", "2")
    assert links(annotator) == ["Shows 憋闷 肺炎"]
    assert annotator.window.editor_state.selected_relation.type == "Shows"


def test_suggestions_of_every_layer_are_decided_in_turn_or_by_enter(open_layers):
    annotator = open_layers(Everything)
    everything = ["Site 憋闷 胸部?", "Site 疼痛 胸部?", "ICD10:J18.9?"]
    assert links(annotator) == everything
    annotator.press("N", "Del", "Space")
    assert links(annotator) == ["Site 憋闷 胸部", "ICD10:J18.9?"]
    annotator.press("Ctrl+Z", "Ctrl+Z", "C")
    assert links(annotator) == ["ICD10:J18.9?"]
    annotator.press("Ctrl+Z", "Return", "Return")
    assert links(annotator) == [one.rstrip("?") for one in everything]


def test_codes_and_long_lists_of_values_are_chosen_by_key_or_by_search(open_layers):
    annotator = open_layers(Everything)
    window, details = annotator.window, annotator.window.workspace.details
    sheet = {label.text() for label in ShortcutSheet(window, window.menus).findChildren(QLabel)}
    assert {
        row.action.text() for row in window.menus.commands.values() if row.command.keys
    } <= sheet
    annotator.click("肺炎")
    rows = [button.text() for button in details.codes.buttons if button.isVisible()]
    assert rows == ["J18.9 肺炎", "J15.9 细菌性肺炎"]
    annotator.press("Alt+2")
    assert links(annotator)[2:] == ["ICD10:J15.9"]
    annotator.press("Alt+1")
    type_in_dialog(annotator, "/", "gxy")
    assert links(annotator)[2:] == ["ICD10:I10", "ICD10:J15.9", "ICD10:J18.9"]
    annotator.click_widget(details.codes.buttons[1])
    assert [value.text for value in annotator.drawn[0].caption.values] == ["J18.9", "I10"]
    annotator.press("Alt+0")
    assert links(annotator)[2:] == []
    type_in_dialog(annotator, ";", "zmq")
    assert annotator.annotations[-1].entity.attributes == {"Stage": "终末期"}
    assert len(details.buttons) == 9

    details.tabs.setCurrentWidget(details.entities)
    annotator.wait_until_idle()
    titles = [term.title for term in details.entities.model.terms]
    assert titles == ["疼痛", "憋闷", "胸部", "肺炎  终末期"]
    annotator.click_widget(details.entities.rows.viewport(), QPoint(40, 40))
    assert annotator.window.selected_text == "憋闷"


def test_the_model_suggests_relations_for_a_new_entity_just_after_it_is_drawn(
    open_window, file_project
):
    add_layers(file_project)
    add_records(file_project, *map(linked_record, "甲乙丙"))
    train_now(file_project, task="relations")
    entities = (Entity.at("Test", (2, 4)),)
    annotator = open_window(Record("new", "丁日左手仍有酸麻。", entities, split="train"))
    annotator.label("酸麻")
    annotator.wait_until_idle()
    state = annotator.window.editor_state
    assert [one.description[:7] for one in state.page.sentence(0).relations] == ["酸麻 → 左手"]
    annotator.press("Return")
    assert [one.suggested for one in state.page.view(0).relations] == [False]


def test_a_project_without_these_layers_shows_nothing_of_them(open_window):
    annotator = open_window("头痛、发热")
    annotator.label("头痛")
    window = annotator.window
    texts = [label.text() for label in ShortcutSheet(window, window.menus).findChildren(QLabel)]
    texts += [action.text() for action in window.menus.menus[Menu.ENTITY].actions()]
    texts += offered(annotator)
    assert not [text for text in texts if "relation" in text.lower() or "code" in text.lower()]
    assert not window.workspace.details.codes.isVisible()
    assert "Accept the suggestion" not in offered(annotator)
