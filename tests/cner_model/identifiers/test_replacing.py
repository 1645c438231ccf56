import re
from datetime import date, timedelta
from random import Random

import pytest

from cner_model.identifiers import Kind, Known, Replacer, Style
from cner_model.identifiers.dates import DateShifter
from cner_model.identifiers.patterns.numbers import is_citizen_number


def replaced(real, secret=b"secret", language="zh", style=Style.INVENTED):
    replacer = Replacer(style, language, secret, real)
    return [replacer.replace(*one) for one in real]


def test_masks_keep_the_length_and_placeholders_name_the_kind():
    real = [Known("王 建国", Kind.NAME), Known("95岁", Kind.AGE)]
    assert replaced(real, style=Style.MASK) == ["* **", "***"]
    assert replaced(real, style=Style.PLACEHOLDER) == ["[姓名]", "[年龄]"]
    assert replaced(real, language="en")[1] == "[AGE]"


def test_the_forms_of_one_name_get_the_same_invented_name():
    real = [Known(name, Kind.NAME, "a") for name in ("王建国", "王 建国", "建国", "王先生")]
    whole, spaced, given, titled = replaced(real)
    assert (spaced, given, titled) == (whole, whole[1:], whole[0] + "先生")
    assert replaced(real[::-1])[::-1] == replaced(real) != replaced(real, b"another")
    full, surname = replaced([Known("Ana Pérez", Kind.NAME), Known("Pérez", Kind.NAME)], b"", "es")
    assert full.split()[1] == surname


def test_invented_numbers_keep_their_form():
    real = [Known("11010519491231002X", Kind.NUMBER), Known("138-1234-5678", Kind.PHONE)]
    citizen, phone, record = replaced([*real, Known("ＺＹ００１２", Kind.NUMBER)])
    assert is_citizen_number(citizen)
    assert re.fullmatch(r"1[358]\d-\d{4}-\d{4}", phone)
    assert re.fullmatch("[Ａ-Ｚ]{2}[０-９]{4}", record)


def test_an_invented_value_is_never_a_real_one_nor_used_twice():
    real = [Known(str(bed), Kind.NUMBER) for bed in range(10, 80)]
    real += [
        Known(surname + given, Kind.NAME) for surname in "王李张刘陈" for given in "文华国德明"
    ]
    made = [one for one in replaced(real) if one != "[编号]"]
    assert len(set(made)) == len(made) > 40
    assert not set(made) & {one.value for one in real}


@pytest.mark.parametrize(
    ("language", "value", "shifted"),
    [
        ("zh", "2016年3月5日 8：30", "2015年1月30日 8：30"),
        ("zh", "2016-03-05", "2015-01-30"),
        ("zh", "２０１６．３．５", "２０１５．１．３０"),
        ("zh", "20160305", "20150130"),
        ("zh", "二〇一六年三月五日", "二〇一五年一月三十日"),
        ("zh", "16年3月5号", "15年1月30号"),
        ("zh", "2016年3月1-5日", "2015年1月26-30日"),
        ("zh", "2016年3月", "2015年2月"),
        ("zh", "2016年", "2015年"),
        ("zh", "3月5日", "1月30日"),
        ("zh", "03-05", "01-30"),
        ("zh", "2016年春节", None),
        ("zh", "5日", None),
        ("zh", "Mar 5, 2016", "Jan 30, 2015"),
        ("en", "03/05/2016", "01/30/2015"),
        ("en", "March 6th, 2016", "January 31st, 2015"),
        ("en", "25/25/2016", None),
        ("en", "5-MAR-16", "30-JAN-15"),
        ("es", "05/03/2016", "30/01/2015"),
        ("es", "5 de marzo de 2016", "30 de enero de 2015"),
        ("es", "marzo del año 2016", "febrero del año 2015"),
    ],
)
def test_a_date_moves_and_keeps_its_format(language, value, shifted):
    assert DateShifter(language, []).shifted(value, -400, date(2016, 2, 1)) == shifted


def test_the_corpus_shows_whether_the_day_comes_first():
    assert DateShifter("en", ["25/12/2015"]).day_of("05/03/2016") == date(2016, 3, 5)


def test_a_patients_dates_keep_their_intervals_and_weekdays():
    random, shifts = Random(0), set()
    for patient in map(str, range(30)):
        first = date(2016, 2, 1) + timedelta(random.randrange(1500))
        second = first + timedelta(random.randrange(1, 90))
        forms = f"{first}", f"{second.month}月{second.day}日"
        one, other = replaced([Known(form, Kind.DATE, patient) for form in forms])
        shift = date.fromisoformat(one) - first
        assert other == f"{(second + shift).month}月{(second + shift).day}日"
        assert shift.days % 7 == 0
        assert -5 * 366 < shift.days < -366
        shifts.add(shift)
    assert len(shifts) > 20
