import pytest
from hypothesis import given
from hypothesis import strategies as st

from cner_model.text import Entity, Fragment, Passage, Record
from cner_model.text.passages import confirmed_passages
from cner_model.text.sentences import LONGEST_SENTENCE, split_sentences
from cner_model.text.tokens import tokenize


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("zh", "体温38.5℃。无咳嗽。", ["体温38.5℃。", "无咳嗽。"]),
        ("zh", "咳嗽\r\n发热；头痛;乏力！", ["咳嗽", "发热；", "头痛;", "乏力！"]),
        ("zh", "诉“头痛。”已缓解", ["诉“头痛。”", "已缓解"]),
        ("zh", " \n", []),
        ("es", "Dr. Ruiz: 0.5 mg b.i.d. oral.", ["Dr. Ruiz: 0.5 mg b.i.d. oral."]),
        ("es", "Tiene tos. ¿Hay fiebre? No.", ["Tiene tos.", "¿Hay fiebre?", "No."]),
        ("en", "1. Take e.g. Aspirin. Rest\nwell", ["1. Take e.g. Aspirin.", "Rest", "well"]),
    ],
)
def test_sentences(language, text, expected):
    assert [span.of(text) for span in split_sentences(text, language)] == expected


def test_an_over_long_sentence_is_cut_at_a_comma():
    text = "双下肢无水肿，" * 40
    spans = split_sentences(text, "zh")
    assert len(spans) == 2
    assert all(span.of(text).endswith("，") for span in spans)


@given(
    st.lists(
        st.sampled_from(["痛" * 150, "。", " ", "\n", "A", ". ", "，", " " * 250]), max_size=12
    ),
    st.sampled_from(["zh", "en"]),
)
def test_sentences_are_bounded_and_hold_every_visible_character_once(pieces, language):
    text = "".join(pieces)
    found = [span.of(text) for span in split_sentences(text, language)]
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(0 < len(one) <= LONGEST_SENTENCE[language] and one == one.strip() for one in found)


def test_words_are_divided_at_cuts_and_keep_their_accents():
    text = '"ta\u0301ctil" 100mg'
    tokens = tokenize(text, "es", cuts=[13])
    assert [token.of(text) for token in tokens] == ['"', "ta\u0301ctil", '"', "100", "mg"]


def test_training_joins_crossed_sentences_and_leaves_out_unconfirmed_ones():
    entity = Entity.at("Symptom", (4, 5), (6, 7))
    record = Record("a", "查房。\n胸；痛。咳嗽。", (entity,), (Fragment(0, 8),))
    assert confirmed_passages(record, "zh") == [
        Passage("查房。"),
        Passage("胸；痛。", (entity.shifted(-4),)),
    ]


def test_a_sentence_whose_entity_runs_into_unconfirmed_text_is_not_trained_on():
    record = Record("a", "胸；痛。", (Entity.at("Symptom", (0, 1), (2, 3)),), (Fragment(0, 2),))
    assert confirmed_passages(record, "zh") == []
