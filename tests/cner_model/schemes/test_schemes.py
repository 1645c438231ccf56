from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cner_model.schemes import OUTSIDE, SCHEMES
from cner_model.text import Entity
from cner_model.text.records import in_reading_order
from cner_model.text.tokens import tokenize

TEXT = "皮肤粗糙、苍白伴头晕头痛三天"
SKIN = [Entity.at("Symptom", (0, 4)), Entity.at("Symptom", (0, 2), (5, 7))]

labels = st.sampled_from(["Symptom", "Body-part"])
edges = st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=6, unique=True).map(sorted)
entity = st.builds(
    lambda label, cuts: Entity.at(label, *zip(cuts[::2], cuts[1::2], strict=False)), labels, edges
)
overlapping = st.lists(entity, max_size=6, unique=True)


@st.composite
def flat(draw):
    spans = list(pairwise(draw(edges)))
    return [Entity.at(draw(labels), span) for span in spans if draw(st.booleans())]


@st.composite
def on_one_head(draw):
    cuts = draw(st.lists(st.integers(0, len(TEXT)), min_size=4, max_size=8, unique=True))
    spans, label = list(pairwise(sorted(cuts))), draw(labels)
    head = spans.pop(draw(st.integers(0, len(spans) - 1)))
    return [Entity.at(label, head, span) for span in spans]


def round_trip(name, entities, text=TEXT, language="zh", **options):
    scheme, tokens = SCHEMES[name], tokenize(text, language)
    encoding = scheme.encode(text, tokens, entities, **options)
    assert all(scheme.may_follow(*pair) for pair in pairwise([OUTSIDE, *encoding.tags, OUTSIDE]))
    return encoding, scheme.decode(tokens, encoding.tags)


def assert_lossless(name, entities):
    encoding, decoded = round_trip(name, entities)
    assert (tuple(decoded), encoding.lost) == (in_reading_order(entities), ())


@given(overlapping)
def test_multi_label_encodes_any_entities(entities):
    assert_lossless("multi-label", entities)


@pytest.mark.parametrize("name", SCHEMES)
@given(flat())
def test_every_scheme_encodes_flat_entities(name, entities):
    assert_lossless(name, entities)


@given(on_one_head() | st.lists(entity, max_size=1))
def test_biohd_encodes_a_shared_head_and_a_lone_discontiguous_entity(entities):
    assert_lossless("biohd1234", entities)


@pytest.mark.parametrize("name", SCHEMES)
@given(overlapping)
def test_each_entity_comes_back_or_is_reported_and_none_is_invented(name, entities):
    encoding, decoded = round_trip(name, entities)
    assert in_reading_order([*decoded, *encoding.lost]) == in_reading_order(entities)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("bio", "B I I I O O O"),
        ("biohd1234", "HB HI D1B D1I O D1B D1I"),
        ("multi-label", "B|B I|I I|G I|G O|G O|C O|I"),
    ],
)
def test_the_papers_example(name, expected):
    encoding, _ = round_trip(name, SKIN, TEXT[:7])
    assert " ".join(encoding.tags).replace("-Symptom", "") == expected


@pytest.mark.parametrize("name", ["bio", "biohd1234"])
def test_a_flat_scheme_keeps_the_outer_of_two_nested_entities(name):
    outer, inner = Entity.at("Disease", (0, 3)), Entity.at("Body", (0, 2))
    encoding, decoded = round_trip(name, [inner, outer], "左肺癌")
    assert (decoded, encoding.lost) == ([outer], (inner,))


def test_a_gap_of_whitespace_continues_the_entity_unless_verbatim():
    pain = Entity.at("S", (0, 1), (2, 3))
    assert round_trip("multi-label", [pain], "胸 痛")[0].tags == ("B-S", "I-S", "I-S")
    assert round_trip("multi-label", [pain], "胸 痛", verbatim=True)[1] == [pain]


def test_words_are_tagged_whole():
    text = "dolor torácico y abdominal 100mg"
    kept = [Entity.at("S", (0, 14)), Entity.at("S", (0, 5), (17, 26))]
    dose = Entity.at("Dose", (27, 30))
    encoding, decoded = round_trip("multi-label", [*kept, dose], text, "es")
    assert (decoded, encoding.lost) == ([*kept, Entity.at("Dose", (27, 32))], (dose,))


def test_the_transitions_of_a_layer_allow_exactly_the_sequences_that_are_written():
    scheme, tokens = SCHEMES["multi-label"], tokenize(TEXT[:4], "zh")
    for tags in product(["O", "B-a", "I-a", "G-a", "C-a", "I-b", "B-b"], repeat=4):
        allowed = all(scheme.may_follow(*pair) for pair in pairwise([OUTSIDE, *tags, OUTSIDE]))
        assert allowed == (scheme.encode(TEXT, tokens, scheme.decode(tokens, tags)).tags == tags)


@given(st.lists(st.sampled_from(["O", "B-a", "HI-a", "HB-b", "D1I-a", "D2B-a", "D3B-b", "D4I-a"])))
def test_any_biohd_tags_decode_to_entities_on_the_tagged_tokens(tags):
    decoded = SCHEMES["biohd1234"].decode(tokenize("字" * len(tags), "zh"), tags)
    covered = {at for one in decoded for run in one.fragments for at in range(*run)}
    assert covered == {at for at, tag in enumerate(tags) if tag != OUTSIDE}
