import pytest

from app.workflow.annotation import entities, sentences
from app.workflow.annotation.label_editing import save_cues
from app.workflow.labels.presets import load_preset
from cner_model.attributes.cues import DEFAULT_CUES, Cue, CueReader
from cner_model.text import Entity, Fragment
from tests.samples import add_records, annotation_on, session_of, views


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("zh", "无恶心、呕吐，有咳嗽", {"恶心": "absent", "呕吐": "absent", "咳嗽": None}),
        ("zh", "皮肤未见黄染", {"皮肤…黄染": "absent"}),
        ("zh", "四肢无力、头晕", {"无力": None, "头晕": None}),
        ("zh", "无明显诱因出现腹痛", {"腹痛": None}),
        ("zh", "无发热但咳嗽不伴咳痰", {"发热": "absent", "咳嗽": None, "咳痰": "absent"}),
        ("zh", "发热待查，考虑肺炎", {"发热": "possible", "肺炎": "possible"}),
        ("zh", "否认体温38.5的发热", {"发热": "absent"}),
        ("zh", "無發熱，否認糖尿病", {"發熱": "absent", "糖尿病": "absent"}),
        ("zh", "無發熱，咳嗽好轉", {"發熱": "absent", "咳嗽好轉": None}),
        ("zh", "無明顯誘因出現腹痛，考慮腸炎", {"腹痛": None, "腸炎": "possible"}),
        ("zh", "不能排除冠心病", {"冠心病": "possible"}),
        ("zh", "尚無法完全排除結核", {"結核": "possible"}),
        ("zh", "胸痛，冠心病不能除外。", {"胸痛": None, "冠心病": "possible"}),
        ("zh", "胸痛不能排除冠心病", {"胸痛": None, "冠心病": "possible"}),
        ("zh", "暂不考虑肺炎", {"肺炎": None}),
        ("zh", "无痰咳嗽", {"咳嗽": None}),
        ("zh", "行无痛胃镜", {"胃镜": None}),
        ("zh", "咳嗽，无痰及咯血", {"咳嗽": None, "痰": "absent", "咯血": "absent"}),
        ("en", "Denies fever. Nose pain", {"fever": "absent", "pain": None}),
    ],
)
def test_cues_reach_within_their_clause(language, text, expected):
    def entity(surface):
        parts = surface.split("…")
        return Entity.at("Symptom", *((text.index(p), text.index(p) + len(p)) for p in parts))

    reader = CueReader(DEFAULT_CUES[language], load_preset("icrc"), language)
    proposed = reader.propose(text, Fragment(0, len(text)), list(map(entity, expected)))
    assert [values.get("Assertion") for values in proposed] == list(expected.values())


def test_confirming_stores_proposed_values_except_refused_ones(project):
    session, (record,) = session_of(project), add_records(project, "无恶心、呕吐、血常规")
    for label, span in (("Symptom", (1, 3)), ("Symptom", (4, 6)), ("Test", (7, 10))):
        entities.create(session, record, label, [span])
    assert annotation_on(session, record, "呕吐").proposed == {"Assertion": "absent"}
    entities.set_attribute(session, [annotation_on(session, record, "呕吐")], "Assertion", "")
    sentences.confirm(session, views(session, record))
    stored = [one.entity.attributes for one in views(session, record)[0].annotations]
    assert stored == [{"Assertion": "absent"}, {}, {}]


def test_edited_cues_apply_at_once(project):
    session, (record,) = session_of(project), add_records(project, "祖母哮喘")
    entities.create(session, record, "Disease", [(2, 4)])
    session.notice(save_cues(session, [Cue("祖母", "Assertion", "family")]))
    assert annotation_on(session, record, "哮喘").proposed == {"Assertion": "family"}


@pytest.mark.parametrize(
    ("text", "value"), [("否認哮喘", "absent"), ("不能排除哮喘", "possible"), ("無哮喘", None)]
)
def test_edited_cues_apply_in_their_other_spellings(project, text, value):
    session, (record,) = session_of(project), add_records(project, text)
    entities.create(session, record, "Disease", [(len(text) - 2, len(text))])
    cues = [Cue("否认", "Assertion", "absent"), Cue("不除外", "Assertion", "possible")]
    session.notice(save_cues(session, cues))
    assert annotation_on(session, record, "哮喘").proposed.get("Assertion") == value
