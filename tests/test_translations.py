from string import Formatter

import pytest
from PySide6.QtCore import QCoreApplication

from app.gui.common.i18n import CONTEXT, install_language, translated
from cner_model.text import CnerError, Message
from tools.translations import templates


@pytest.fixture
def in_chinese(qapp):
    install_language("zh_CN")
    yield lambda template: QCoreApplication.translate(CONTEXT, template)
    install_language("en")


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def has_words(template):
    return any(text != text.upper() for text, *_ in Formatter().parse(template))


def test_every_string_is_translated_with_its_fields(in_chinese):
    used = set(templates())
    assert [one for one in used if has_words(one) and in_chinese(one) == one] == []
    assert [one for one in used if fields(in_chinese(one)) != fields(one)] == []


def test_a_message_inside_a_refusal_is_translated_and_values_are_left_alone(in_chinese):
    error = CnerError("{file}, [{id}]: {cause}", file="{x}", id="Save", cause=Message("Save"))
    assert translated(error) == "{x}，[Save]：保存"
