import random
from dataclasses import replace
from itertools import count, product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.formats.brat.lines import LINE_BREAK
from cner_model.schemes import SCHEMES
from cner_model.text import Entity, Fragment, Link, Record, Section
from cner_model.text.passages import canonical_entities
from cner_model.text.spans import canonical, merged
from cner_model.text.tokens import tokenize
from tests.corpus_files import confirmed_text, losses, only, put, read, surfaces, write
from tests.random_mentions import random_mentions
from tests.samples import labelled

TRICKY = st.sampled_from("\n\r\t \u3000\ufeff\x00\x85\u2028\\#_|。；𬌗😷皮肤u0")
TEXTS = st.text(TRICKY | st.characters(codec="utf-8"), max_size=30)
FOLDERS = count()
with_tmp_path = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
    max_examples=50,
)


@st.composite
def records(draw):
    text = draw(TEXTS)
    edges = st.integers(0, len(text))
    spans = st.lists(st.tuples(edges, edges).map(sorted).map(tuple), min_size=1, max_size=3)
    drawn = draw(
        st.lists(st.tuples(st.sampled_from(["A", "O", "B-x_1"]), spans.map(merged)), max_size=5)
    )
    entities = {Entity(label, parts) for label, parts in drawn if canonical(text, parts)}
    ordered = tuple(sorted(entities, key=lambda entity: (entity.fragments, entity.label)))
    return Record(draw(TEXTS.filter(bool)), text, ordered, merged([(0, len(text))]))


@pytest.mark.parametrize("name", ["brat", "icrc", "jsonl", "xlsx"])
@with_tmp_path
@given(record=records())
def test_any_text_and_entities_come_back(tmp_path, name, record):
    back = only(write(tmp_path / str(next(FOLDERS)), [record], name).out)

    def expected(entity):
        broken = any(LINE_BREAK.search(part.of(record.text)) for part in entity.fragments)
        return entity.mention(record.text) if name == "brat" and broken else entity

    assert (back.name, back.text, back.wholly_confirmed) == (record.name, record.text, True)
    assert len(back.entities) == len(record.entities)
    found = {*back.entities, *(entity.mention(back.text) for entity in back.entities)}
    assert set(map(expected, record.entities)) <= found


@with_tmp_path
@given(record=records().filter(lambda record: record.text.strip()))
def test_icrc_holds_the_biohd_tags_of_the_whole_record(tmp_path, record):
    (path,) = write(tmp_path / str(next(FOLDERS)), [record], "icrc").out.iterdir()
    rows = [line.split("\t") for line in path.read_text("utf-8").split("\n") if "\t" in line]
    whole = SCHEMES["biohd1234"].encode(record.text, tokenize(record.text, "zh"), record.entities)
    assert tuple(row[2] for row in rows) == whole.tags


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("language", ["zh", "es"])
def test_conll_holds_the_tags_that_the_scheme_gives(tmp_path, scheme, language):
    rng, text = random.Random(0), "头 痛ab c-d 发热"
    drawn = [
        canonical_entities(text, (Entity(*one) for one in random_mentions(rng, len(text))))
        for _ in range(40)
    ]
    whole = (Fragment(0, len(text)),)
    labelled_texts = [Record(str(at), text, one, whole) for at, one in enumerate(drawn)]
    written = write(tmp_path, labelled_texts, "conll", scheme=scheme, language=language)
    blocks = (written.out / "train.conll").read_text("utf-8").split("\n\n")[:-1]
    kept = 0
    for entities, block in zip(drawn, blocks, strict=True):
        cuts = {edge for one in entities for part in one.fragments for edge in part}
        tokens = [one for one in tokenize(text, language, cuts) if one.of(text) != " "]
        encoding = SCHEMES[scheme].encode(text, tokens, entities)
        rows = zip((one.of(text) for one in tokens), encoding.tags, strict=True)
        assert block.split("\n") == list(map("\t".join, rows))
        kept += len(entities) - len(encoding.lost)
    assert written.entities == kept


def test_conll_is_read_as_the_bio_scheme_decodes_it(tmp_path):
    sentences = list(product(["O", "B-A", "I-A", "I-B-x"], repeat=3))
    blocks = ("".join(map("{}\t{}\n".format, "头痛热", tags)) for tags in sentences)
    found = read(put(tmp_path, {"a.conll": "\n".join(blocks)})).records
    tokens = tokenize("头痛热", "zh")
    assert [list(one.entities) for one in found] == [
        SCHEMES["bio"].decode(tokens, tags) for tags in sentences
    ]


@settings(with_tmp_path, max_examples=15)
@given(text=TEXTS.filter(str.strip))
def test_any_text_comes_back_from_a_workbook(tmp_path, text):
    assert only(write(tmp_path / str(next(FOLDERS)), [Record("a", text)], "xlsx").out).text == text


def test_a_text_longer_than_a_cell_comes_back_from_a_workbook(tmp_path):
    text = "𬌗面\r\n_x000D_\uffff" * 3000
    assert only(write(tmp_path, [Record("007", text)], "xlsx").out).text == text


@pytest.mark.parametrize("name", ["brat", "jsonl", "xlsx"])
def test_everything_about_a_record_comes_back(tmp_path, name):
    first = Entity(
        "Symptom", (Fragment(0, 2),), {"断言": "否 认", "Negated": "true"}, "两行\n笔\t记", "T1"
    )
    record = Record(
        "内科/1?",
        "头痛。发热。咳嗽。",
        (first, Entity("Symptom", (Fragment(3, 5),), id="T2")),
        (Fragment(0, 6),),
        split="dev",
        patient="007",
        sections=(Section("主诉", 0, 3),),
        links=(Link("R1", "relation", "伴随", (("Arg1", "T1"), ("Arg2", "T2"))),),
        metadata={"科室": "内科"},
    )
    assert only(write(tmp_path, [record], name).out) == record


@pytest.mark.parametrize("name", ["brat", "icrc", "jsonl", "xlsx"])
def test_unconfirmed_text_comes_back_unconfirmed(tmp_path, name):
    record = labelled("a", "头痛。发热，咳嗽。今日查房。", ("Symptom", (0, 2)))
    record = replace(record, confirmed=(Fragment(0, 3), Fragment(6, 9)))
    back = only(write(tmp_path, [record], name).out)
    assert (confirmed_text(back), surfaces(back)) == (["头痛。", "咳嗽。"], ["Symptom 头痛"])


@pytest.mark.parametrize("name", ["brat", "icrc", "jsonl", "xlsx"])
def test_a_models_entities_never_come_back_as_a_persons(tmp_path, name):
    record = Record("a", "头痛。", (Entity.at("Symptom", (0, 2)),), model_labelled=True)
    back = only(write(tmp_path, [record], name).out)
    assert (back.model_labelled, back.confirmed, surfaces(back)) == (True, (), ["Symptom 头痛"])


@pytest.mark.parametrize("name", ["ccks2017", "ehealthkd", "conll"])
def test_formats_without_a_mark_for_unconfirmed_text_leave_it_out(tmp_path, name):
    whole = labelled("a", "头痛。", ("Symptom", (0, 2)))
    written = write(tmp_path, [whole, Record("b", "发热。")], name)
    assert surfaces(only(written.out)) == ["Symptom 头痛"]
    assert list(losses(written).values()) == [["b"]]


@pytest.mark.parametrize("scheme", ["biohd1234", "multi-label"])
def test_conll_holds_shared_heads_in_the_richer_schemes(tmp_path, scheme):
    record = labelled("a", "皮肤粗糙、苍白", ("Symptom", (0, 4)), ("Symptom", (0, 2), (5, 7)))
    assert only(write(tmp_path, [record], "conll", scheme=scheme).out).entities == record.entities


def test_icrc_is_written_in_its_documented_layout(tmp_path):
    record = labelled(
        "example-1", "皮肤粗糙、苍白\n", ("Symptom", (0, 4)), ("Symptom", (0, 2), (5, 7))
    )
    out = write(tmp_path, [record, Record("b", "咳", split="test")], "icrc").out
    assert (out / "train.icrc").read_bytes().decode().split("\n") == [
        "# id = example-1",
        "皮\t0\tHB-Symptom\tB-Symptom|B-Symptom",
        "肤\t1\tHI-Symptom\tI-Symptom|I-Symptom",
        "粗\t2\tD1B-Symptom\tI-Symptom|G-Symptom",
        "糙\t3\tD1I-Symptom\tI-Symptom|G-Symptom",
        "、\t4\tO\tO|G-Symptom",
        "苍\t5\tD1B-Symptom\tO|C-Symptom",
        "白\t6\tD1I-Symptom\tO|I-Symptom",
        "\\u000A\t7\tO\tO",
        "",
        "",
    ]
    assert (out / "test.icrc").read_text("utf-8") == "# id = b\n咳\t0\t_\t_\n\n"
    assert only(out / "test.icrc").split == "test"


def test_ccks2017_is_written_in_its_published_layout(tmp_path):
    record = labelled("a", "皮肤粗糙、苍白", ("Symptom", (0, 4)), ("Symptom", (0, 2), (5, 7)))
    written = write(tmp_path, [record], "ccks2017")
    assert (written.out / "a.txt").read_bytes().decode() == "皮肤粗糙\t0\t3\t症状和体征\r\n"
    assert losses(written) == {
        "Discontiguous entities were left out": ["a: Symptom 0-2;5-7 皮肤…苍白"]
    }
