from dataclasses import replace

import pytest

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
    assert Captions([label]).drawn_entity(item, "肺炎").brief.attributes == value


def test_a_label_that_is_a_code_is_never_cut(qapp):
    item = Annotation("r", ENTITY, Provenance.PERSON, False)
    assert Captions([Label("Disease", "C34.90")]).drawn_entity(item, "肺炎").brief.name == "C34.90"


def test_confidence_stands_by_the_label_and_says_what_it_is_of(qapp):
    entity = replace(ENTITY, confidence=0.99)
    item = Annotation("r", entity, "model", True, proposed={"Assertion": "absent"})
    drawn_entity = Captions(load_preset("icrc")).drawn_entity(item, "肺炎")
    assert tuple(drawn_entity.caption) == ("疾病", "99%", "absent?")
    assert tuple(drawn_entity.brief) == ("疾病", "99%", "abs?")
    assert "99% sure of label and span" in drawn_entity.description
