import pytest

from app.workflow.study.assertions import is_about_a_relative, status_of
from cner_model.text import Entity, Fragment, Record, Section


@pytest.mark.parametrize(
    ("attributes", "status"),
    [
        ({}, "present"),
        ({"Severity": "none"}, "present"),
        ({"Assertion": "conditional"}, "conditional"),
        ({"Assertion": "不确定"}, "possible"),
        ({"发生状态": "否定"}, "absent"),
        ({"发生状态": "肯定"}, "present"),
        ({"Status": "absent"}, "absent"),
        ({"状态": "否认"}, "absent"),
        ({"Status": "healed"}, "present"),
        ({"Negated": "true"}, "absent"),
        ({"Negated": "no"}, "present"),
        ({"是否存在": "否"}, "absent"),
        ({"是否存在": "是"}, "present"),
        ({"Uncertain": "true"}, "possible"),
        ({"Assertion": "absent", "Experiencer": "other"}, "family"),
        ({"Assertion": "Q7"}, None),
    ],
)
def test_other_teams_words_are_understood_or_reported(attributes, status):
    assert status_of(attributes) == status


@pytest.mark.parametrize(
    ("text", "section", "is_relatives"),
    [
        ("哥哥有哮喘", "", True),
        ("父母均无哮喘", "", True),
        ("家族史：体健，否认哮喘", "", True),
        ("否认哮喘", "家族史", True),
        ("Her brother has 哮喘", "", True),
        ("其母发现患儿哮喘", "", False),
        ("由女儿送入院，既往有哮喘", "", False),
        ("诊断为家族性哮喘", "", False),
        ("患者有哮喘", "既往史", False),
    ],
)
def test_a_relatives_illness_is_told_from_the_patients(text, section, is_relatives):
    record = Record("", text, sections=(Section(section, 0, len(text)),))
    entity = Entity.at("Disease", (len(text) - 2, len(text)))
    assert is_about_a_relative(record, Fragment(0, len(text)), entity) == is_relatives
