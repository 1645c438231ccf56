from dataclasses import replace

import pytest

from app.gui.canvas.metrics import Metrics
from app.gui.canvas.sentence_layout import SentenceLayout
from tests.samples import labelled

TEXT = "胸痛入院。  发热三天。  咳嗽。"


@pytest.mark.parametrize("suggested", [False, True])
def test_edge_whitespace_does_not_draw_an_entity_in_another_sentence(open_window, suggested):
    record = labelled("a", TEXT, ("Symptom", (5, 9)), ("Symptom", (9, 14)), split="train")
    annotator = open_window(replace(record, model_labelled=suggested))
    page = annotator.window.editor_state.page

    assert not annotator.window.grab().isNull()
    drawn = [
        [drawn_entity.entity.surface(TEXT) for drawn_entity in page.sentence(at).entities]
        for at in range(3)
    ]
    assert drawn == [[], ["发热", "三天。"], []]
    layout = SentenceLayout(TEXT, page.sentence(1), "", Metrics(1.0), 600)
    assert [(one.continues_before, one.continues_after) for one in layout.entity_rows] == [
        (False, False)
    ] * 2
