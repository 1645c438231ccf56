import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cner_model.text.sentences import split_sentences


def sentences(text, language="zh"):
    return [span.of(text) for span in split_sentences(text, language)]


@pytest.mark.parametrize(
    "expected",
    [
        ["血压&nbsp;正常；", "无发热。"],
        ["血压&amp;nbsp;&amp;amp;nbsp;正常;", "无发热"],
        ["体温&#160;38&#xB0;C&NBSP;&nbsp；左右。"],
        ["诉&ldquo;头痛。&rdquo;", "已缓解。"],
        ["发热。&nbsp; &nbsp;\n&#160;", "\n咳嗽。&emsp;"],
        ["&nbsp;\n&nbsp;\n发热。", "咳嗽。"],
        ["&lt;span style=&quot;color:red;top:0&quot;&gt;发热。&lt;/span&gt;&lt;br/&gt;"],
        [f"&lt;p style={'&quot;宋体&quot;;' * 40}&gt;发热。&lt;p a={'&quot;' * 40}&gt;"],
        ["行D&C术;", "查HBs&Ag;", "查A&amp;B2;", "P2&lt;A2;", "BP&gt;90"],
    ],
)
def test_no_sentence_ends_in_a_reference_or_is_made_of_them(expected):
    assert sentences("".join(expected)) == [one.strip() for one in expected]


REFERENCES = ["&nbsp;", "&amp;nbsp;", "&#160;", "&rdquo;", "&nbsp;" * 40]


@given(
    st.lists(st.sampled_from([*REFERENCES, "痛" * 197, "。", " ", "\n", ";", ". A"]), max_size=12),
    st.sampled_from(["zh", "en"]),
)
def test_references_stay_whole_and_beside_words_even_in_long_sentences(pieces, language):
    text = "".join([*pieces, "痛"])
    found = sentences(text, language)
    assert "".join("".join(found).split()) == "".join(text.split())
    for sentence in found:
        words = re.sub(r"&(amp;)?(nbsp|#160|rdquo);", "", sentence).strip()
        assert words
        assert "&" not in words
