from dataclasses import replace

import pytest

from app.gui.canvas.content import ValueKind
from app.gui.common.captions import Captions
from app.workflow.core.rows import Provenance
from app.workflow.labels.presets import load_preset
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Attribute, Entity, Label

ENTITY = Entity.at("Disease", (0, 2))


@pytest.mark.parametrize("value", ["E11.9", "10mg", "IIIA", "左上肺", "非活动期", "1+", "negative"])
def test_a_value_is_never_cut(qapp, value):
    label = Label("Disease", "疾病", attributes=(Attribute("Code", (value, "other")),))
    item = Annotation("r", replace(ENTITY, attributes={"Code": value}), Provenance.PERSON, False)
    assert Captions([label]).drawn_entity(item, "肺炎").brief.values[0].text == value


def test_a_label_that_is_a_code_is_never_cut(qapp):
    item = Annotation("r", ENTITY, Provenance.PERSON, False)
    assert Captions([Label("Disease", "C34.90")]).drawn_entity(item, "肺炎").brief.name == "C34.90"


@pytest.mark.parametrize(
    ("confidence", "asked", "shown"),
    [(0.999, False, ""), (0.999, True, "99%"), (0.6, False, "60%")],
)
def test_confidence_is_shown_where_it_is_low_or_asked_for(qapp, confidence, asked, shown):
    entity = replace(ENTITY, confidence=confidence)
    item = Annotation("r", entity, "model", True, proposed={"Assertion": "absent"})
    drawn_entity = Captions(load_preset("icrc"), shows_confidence=asked).drawn_entity(item, "肺炎")
    assert drawn_entity.caption == ("疾病", shown, (("absent", ValueKind.NEGATION, True),))
    assert drawn_entity.brief.values[0].text == "\N{MINUS SIGN}"
    assert "% sure of label and span" in drawn_entity.description
