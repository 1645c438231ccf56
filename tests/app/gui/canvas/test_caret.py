from app.gui.canvas.caret import by_character, by_word, sentence_at, within_sentences, word_at
from cner_model.text import Fragment


def test_the_caret_steps_over_accents_and_joined_emoji():
    assert by_character("e\u0301x", 0, 1) == 2
    assert by_character("e\u0301x", 2, -1) == 0
    assert by_character("👩\u200d⚕\ufe0f好", 0, 1) == 4


def test_the_caret_stops_at_the_ends():
    assert by_character("发热", 2, 1) == 2
    assert by_character("发热", 0, -1) == 0


def test_a_word_step_reaches_the_next_punctuation_in_chinese():
    text = "皮肤粗糙、苍白，无黄染"
    assert [by_word(text, offset, 1) for offset in (0, 4, 7)] == [4, 7, 11]
    assert by_word(text, 7, -1) == 5


def test_a_word_is_letters_or_one_chinese_character():
    assert word_at("查CT示😷fiebre", 1) == (1, 3)
    assert word_at("查CT示😷fiebre", 3) == (3, 4)
    assert word_at("查CT示😷fiebre", 7) == (5, 11)


def test_the_caret_crosses_the_whitespace_between_sentences():
    spans = [Fragment(0, 2), Fragment(4, 6)]
    assert within_sentences(spans, 3, 1) == 4
    assert within_sentences(spans, 3, -1) == 2
    assert [sentence_at(spans, offset) for offset in (0, 3, 4, 9)] == [0, 0, 1, 1]
