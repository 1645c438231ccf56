from cner_model.identifiers import (
    Identifier,
    Kind,
    Source,
    find_identifiers,
)
from cner_model.identifiers.model import Example, IdentifierModel
from cner_model.identifiers.training import train


def at(text, value, kind=Kind.NUMBER):
    return [Identifier(text.index(value), text.index(value) + len(value), kind)]


def found(text, examples):
    model = IdentifierModel.load(train(examples, "zh").store())
    [identifiers] = find_identifiers([Source(text, "p")], "zh", model=model)
    return [text[start:end] for start, end, _ in identifiers]


def test_a_local_form_is_learnt_and_the_patterns_findings_stay():
    texts = {f"今日复诊，随访组{code}，无不适。": code for code in ("K17", "K23", "M41", "M58")}
    examples = [Example(text, at(text, code)) for text, code in texts.items()]
    text = "患者刘建国，随访组K99，电话13812345678。"
    assert found(text, []) == ["刘建国", "13812345678"]
    assert found(text, examples) == ["刘建国", "K99", "13812345678"]


def test_a_corpus_that_leaves_dates_unmarked_does_not_lose_them():
    texts = [f"患者刘建国于2020年1月{day}日入院。" for day in range(1, 9)]
    examples = [Example(text, at(text, "刘建国", Kind.NAME)) for text in texts]
    assert found("患者孙桂芝于2020年1月9日入院。", examples) == ["孙桂芝", "2020年1月9日"]


def test_a_dismissed_value_stays_away_unless_it_is_introduced_as_a_name():
    text = "另取李文华一份。"
    examples = [Example(text, [], at(text, "李文华", Kind.NAME), checked=False)]
    assert found("再取李文华两份。", []) == ["李文华"]
    assert found("再取李文华两份。", examples) == []
    assert found("患者李文华入院。", examples) == ["李文华"]


def test_three_dismissals_of_a_series_dismiss_the_rest_of_it():
    texts = {f"植入支架 {lot}。": lot for lot in ("L731204", "L731377", "L802215")}
    examples = [Example(text, [], at(text, lot), checked=False) for text, lot in texts.items()]
    text = "植入支架 L915561。住院号L915562。"
    assert found(text, examples[:2]) == ["L915561", "L915562"]
    assert found(text, examples) == ["L915562"]
