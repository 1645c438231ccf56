import random
from dataclasses import replace

from cner_model.attributes.cues import ASSERTION, DEFAULT_CUES, Cue, CueReader
from cner_model.attributes.model import AttributeModel
from cner_model.attributes.training import train_attributes
from cner_model.text import Attribute, Entity, Fragment, Label, Record

LABELS = [
    Label(
        "Symptom",
        "Symptom",
        attributes=(
            Attribute(ASSERTION, ("present", "absent", "possible")),
            Attribute("Severity", ("mild", "severe")),
        ),
    ),
    Label("Disease", "Disease", attributes=(Attribute(ASSERTION, ("absent",)),)),
]
CUES = CueReader(DEFAULT_CUES["zh"], LABELS, "zh")
TERMS = ("头痛", "咳嗽", "发热", "腹胀", "乏力")


def record(before, term="心悸", label="Symptom", **values):
    text = f"患者{before}{term}。"
    entity = replace(Entity.at(label, (len(text) - 3, len(text) - 1)), attributes=values)
    return Record("", text, (entity,), (Fragment(0, len(text)),))


def several(before, **values):
    return [record(before, term, **values) for term in TERMS * 2]


def values(model, before, cues=CUES, label="Symptom"):
    one = record(before, label=label)
    (choices,) = model.predict(one.text, one.confirmed[0], one.entities, cues)
    return {name: choice.value for name, choice in choices.items() if choice.value}


def trained(records, cues=CUES):
    return AttributeModel.load(train_attributes(records, cues, "zh").store())


def test_any_attribute_is_learned_from_a_few_dozen_sentences():
    model = trained(
        several("剧烈", Severity="severe") + several("轻度", Severity="mild") + several("出现")
    )
    assert values(model, "剧烈") == {"Severity": "severe"}
    assert values(model, "轻度") == {"Severity": "mild"}
    assert values(model, "出现") == {}
    assert values(model, "否认")[ASSERTION] == "absent"
    fewer = [replace(LABELS[0], attributes=(Attribute("Severity", ("mild",)),))]
    assert "severe" not in values(model, "剧烈", CueReader([], fewer, "zh")).values()


def test_values_that_show_no_pattern_never_overrule_the_cues():
    draw = random.Random(0)
    for size in (0, 1, 2, 5, 40):
        records = [
            record(before, draw.choice(TERMS), **{ASSERTION: value} if value else {})
            for before, cued in draw.choices([("无", "absent"), ("有", "")], k=size)
            for value in [cued if size > 2 and draw.random() < 0.85 else "possible"]
        ]
        model = trained(records)
        assert (values(model, "无"), values(model, "有")) == ({ASSERTION: "absent"}, {}), size


def test_the_learner_overrules_a_cue_that_is_wrong_but_not_one_added_since():
    model = trained(
        several("无", Assertion="absent")
        + several("无时不", Assertion="present")
        + several("有", Assertion="present")
    )
    assert [values(model, before)[ASSERTION] for before in ("无", "无时不", "有")] == [
        "absent",
        "present",
        "present",
    ]
    assert values(model, "无时不", label="Disease") == {ASSERTION: "absent"}
    edited = CueReader([*DEFAULT_CUES["zh"], Cue("时不", ASSERTION, "absent")], LABELS, "zh")
    assert values(model, "无时不", edited) == {ASSERTION: "absent"}


def test_neither_unconfirmed_text_nor_records_older_than_the_attribute_unlearn_a_cue():
    unconfirmed = [replace(one, confirmed=()) for one in several("无", Assertion="present")]
    model = trained(several("无") * 3 + unconfirmed * 3 + [record("考虑", Assertion="possible")])
    assert values(model, "无") == {ASSERTION: "absent"}
