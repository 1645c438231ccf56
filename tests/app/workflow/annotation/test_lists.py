import re

import pytest

from app.workflow.annotation import entities
from app.workflow.annotation.label_editing import save_cues
from app.workflow.labels.presets import load_preset
from cner_model.attributes.cues import DEFAULT_CUES, Cue, CueReader
from cner_model.text import Entity, Fragment
from tests.samples import add_records, annotation_on, session_of

_SIGNS = {"-": "absent", "+": None, "?": "possible", "^": "family"}
_MARKED = re.compile(r"\[(.)(.*?)\]")

# A mark begins with the expected value: - absent, ? possible, ^ family, + none.
SENTENCES = {
    "zh": [
        "否认[-糖尿病]，[-高血压病]，[-冠心病]等病史",
        "否认[-糖尿病]，[-高血压]病，[-冠心病]病史。",
        "否认[-高血压],[-2型糖尿病], [-慢性支气管炎]",
        "否认肝炎，伤寒，[-结核]等传染病史",
        "否认[-高血压]病史，[-糖尿病]病史",
        "否认[-高血压]，[+糖尿病]病史10年",
        "否认[-高血压]，有[+糖尿病]史",
        "否认[-高血压]，[+糖尿病]史多年",
        "无[-发热]，[-咳嗽]，[-胸痛]",
        "无[-发热]，[-咳嗽]、[-咳痰]及[-胸痛]等不适，[+头晕]",
        "不伴[-恶心]，[-呕吐]，伴[+腹泻]，[+腹胀]",
        "无[-发热]，[-盗汗]，[-体重下降]等不适遂来就诊",
        "无[-发热]，伴[+咳嗽]",
        "无[-发热]伴[+咳嗽]，[+咳痰]",
        "无[-发热]，[+咳嗽]加重",
        "无[-发热]，[+咳嗽加重]",
        "无[-发热]，[+咳嗽]3天，[+胸痛]",
        "无[-发热]，[+咳嗽]、[+咳痰]等症状较前好转",
        "无[-发热]，[+精神差]，[+乏力]",
        "无[-发热]，[+双下肢水肿]",
        "无[-发热]；[+咳嗽]",
        "症状无缓解，[+咳嗽]，[+咳痰]等",
        "无明显诱因出现[+发热]，[+咳嗽]",
        "腹部无[-压痛]，[-反跳痛]",
        "角膜无[-混浊]，[+结膜充血]",
        "无意中发现[+肿块]",
        "考虑[?肺炎]，[?肺结核]",
        "父亲患[^高血压]，[^糖尿病]",
    ],
    "en": [
        "Denies [-fever], [-chills], [-cough].",
        "No [-fever], productive [-cough], or [-chest pain] in the last 3 days.",
        "Negative for [-nausea], [-vomiting] and [-diarrhea]",
        "No [-fever], [-cough] or [-pain] was reported",
        "No [-fever], [+cough] worsened",
        "No [-fever], reports [+cough] or [+wheeze]",
        "No [-fever], but [+cough], [+wheeze]",
        "No [-fever] or [-chills], [+cough]",
        "Not eating well, [+nausea]",
    ],
    "es": [
        "Niega [-fiebre], [-tos] ni [-disnea] de esfuerzo.",
        "Sin [-fiebre], [-náuseas], [-vómitos] y [-diarrea]",
        "Sin [-fiebre], con [+tos]",
        "No [-fiebre], [+tos] desde ayer",
        "Sin embargo [+fiebre], [+tos]",
    ],
}


@pytest.mark.parametrize(
    ("language", "marked"), [(key, one) for key, some in SENTENCES.items() for one in some]
)
def test_a_cue_applies_to_a_list_and_not_to_the_next_statement(language, marked):
    text, shown, expected = "前文。" + _MARKED.sub(r"\2", marked), [], []
    for match in _MARKED.finditer(marked):
        start = 3 + match.start() - 3 * len(shown)
        shown.append(Entity.at("Symptom", (start, start + len(match[2]))))
        expected.append(_SIGNS[match[1]])
    reader = CueReader(DEFAULT_CUES[language], load_preset("icrc"), language)
    proposed = reader.propose(text, Fragment(3, len(text)), shown)
    assert [values.get("Assertion") for values in proposed] == expected


def test_a_projects_own_cues_apply_to_lists(project):
    session, (record,) = session_of(project), add_records(project, "从无哮喘，湿疹")
    for span in ((2, 4), (5, 7)):
        entities.create(session, record, "Disease", [span])
    session.notice(save_cues(session, [Cue("从无", "Assertion", "absent")]))
    assert annotation_on(session, record, "湿疹").proposed == {"Assertion": "absent"}
