from cner_model.text.radicals import NO_RADICAL, radical
from tools.radicals import table

FLESH, MOON, SICKNESS, TOOTH = 130, 74, 104, 92


def test_flesh_is_told_from_moon():
    assert [radical(character) for character in "肝肺胃期朝"] == [FLESH] * 3 + [MOON] * 2


def test_rare_characters_have_radicals_and_other_scripts_have_none():
    assert [radical(character) for character in "痛𬌗"] == [SICKNESS, TOOTH]
    assert {radical(character) for character in "a3。😷\U0010ffff"} == {NO_RADICAL}


def test_the_table_joins_neighbours_and_takes_the_first_radical():
    entries = {"4E00": "1.0", "4E01": "1.1 6.1", "4E02": "120'.3", "4E09": "120.2"}
    unihan = "".join(f"U+{code}\tkRSUnicode\t{value}\n" for code, value in entries.items())
    assert table(unihan) == "4E00\t4E01\t1\n4E02\t4E02\t120\n4E09\t4E09\t120\n"
