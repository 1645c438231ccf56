import pytest
from bioc import brat as independent

from cner_model.text import Attribute, Entity, Label, Record
from tests.corpus_files import (
    confirmed_text,
    losses,
    notices,
    only,
    problems,
    put,
    read,
    surfaces,
    write,
)
from tests.samples import labelled

TEXT = "阿司匹林引起胃痛和腹痛"
EVERY_KIND = [
    "T1\tDrug 0 4\t阿司匹林",
    "T2\tCause 4 6\t引起",
    "T3\tSymptom 6 8\t胃痛",
    "T4\tSymptom 9 11\t腹痛",
    "A2\tAssertion T3 absent",
    "A3\tNegated T4",
    "#1\tAnnotatorNotes T3\t饭后 明显",
    "R1\tTreats Arg1:T1 Arg2:T3",
    "E1\tCause:T2 Agent:T1 Theme:T3 Theme2:T4",
    "A1\tSpeculated E1",
    "N1\tReference T3 ICD10:R10.1\t上腹痛",
    "#2\tAnnotatorNotes R1\t待核实",
    "*\tEquiv T3 T4",
]


@pytest.fixture
def corpus(tmp_path):
    return read(put(tmp_path / "in", {"a.txt": TEXT, "a.ann": "\n".join(reversed(EVERY_KIND))}))


def ann_lines(written):
    return (written.out / "a.ann").read_text("utf-8").splitlines()


def test_every_kind_of_line_survives_a_round_trip(tmp_path, corpus):
    lines = ann_lines(write(tmp_path, corpus.records, "brat", corpus.labels))

    def unnumbered(some):
        return sorted(line[line.index("\t") :] if line[0] in "A#" else line for line in some)

    assert unnumbered(lines) == unnumbered(EVERY_KIND)
    assert len({line.split("\t")[0] for line in lines}) == len(lines)


def test_the_configuration_declares_all_that_the_lines_use(tmp_path, corpus):
    out = write(tmp_path, corpus.records, "brat", corpus.labels).out
    assert (out / "annotation.conf").read_text().split("\n\n") == [
        "[entities]\nSymptom\nDrug",
        "[relations]\n<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n"
        "Equiv\tArg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive\n"
        "Treats\tArg1:<ANY>, Arg2:<ANY>",
        "[events]\nCause\tAgent*:<ANY>, Theme*:<ANY>",
        "[attributes]\nNegated\tArg:Symptom\nAssertion\tArg:Symptom, Value:absent\n"
        "Speculated\tArg:<ANY>\n",
    ]


def test_an_independent_reader_agrees(tmp_path, corpus):
    shared_head = labelled(
        "b", "𬌗皮肤粗糙、苍白\r\n痛", ("Symptom", (1, 3), (6, 8)), ("Symptom", (10, 11))
    )
    out = write(tmp_path, [*corpus.records, shared_head], "brat", corpus.labels).out
    first, second = (
        independent.loads(
            *((out / f"{name}.{kind}").read_bytes().decode() for kind in ("txt", "ann"))
        )
        for name in "ab"
    )
    kinds = (
        first.entities,
        first.attributes,
        first.relations,
        first.events,
        first.equiv_relations,
        first.notes,
    )
    assert list(map(len, kinds)) == [4, 3, 1, 1, 1, 2]
    assert first.relations[0].arguments == {"Arg1": "T1", "Arg2": "T3"}
    assert [
        (one.text, [second.text[span.begin : span.end] for span in sorted(one.locations)])
        for one in second.entities
    ] == [("皮肤 苍白", ["皮肤", "苍白"]), ("痛", ["痛"])]


def test_existing_configuration_sets_up_the_labels(tmp_path):
    files = {
        "annotation.conf": "# notes\n[entities]\n!Finding\n\tSign\n\tPain\n---\nDrug\n"
        "[relations]\n<SAID>=Sign|Pain\n[attributes]\nSide\tArg:<SAID>, Value:left|right\n"
        "Old Arg:<ENTITY>",
        "visual.conf": "[labels]\nSign | 体征 | 征\n[drawing]\nSign\tfgColor:black, bgColor:#FC0",
        "ward 1/a.txt": "发热",
        "ward 1/a.ann": "",
    }
    corpus = read(put(tmp_path, files))
    side, old = Attribute("Side", ("left", "right")), Attribute("Old", ("true",))
    assert corpus.labels == (
        Label("Sign", "体征", "#ffcc00", attributes=(side, old)),
        Label("Pain", "Pain", attributes=(side, old)),
        Label("Drug", "Drug", attributes=(old,)),
    )


def test_fragments_in_any_order_and_whitespace_at_an_edge(tmp_path):
    lines = "T1\tSymptom 5 7;0 2\t苍白 皮肤\r\n\r\nT2\tSymptom 7 10\t痛\r\nM1\tNegated T2\r\n"
    record = only(put(tmp_path, {"a.TXT": "皮肤粗糙、苍白 痛\n", "a.ann": lines}))
    assert surfaces(record) == ["Symptom 皮肤…苍白", "Symptom 痛"]
    assert record.entities[1].attributes == {"Negated": "true"}


@pytest.mark.parametrize(
    ("text", "offsets"), [("咳\r\n嗽\r\n发热", "4 6"), ("咳\n嗽\n发热", "6 8")]
)
def test_offsets_from_before_a_change_of_line_ends_are_moved_with_a_notice(tmp_path, text, offsets):
    corpus = read(put(tmp_path, {"a.txt": text, "a.ann": f"T1\tS 0 1\t咳\nT2\tS {offsets}\t发热"}))
    assert surfaces(corpus.records[0]) == ["S 咳", "S 发热"]
    assert "were moved to match (1): a.ann" in notices(corpus)


def test_offsets_that_do_not_count_the_bom(tmp_path):
    record = only(put(tmp_path, {"a.txt": "\ufeff发热", "a.ann": "\ufeffT1\tSymptom 0 2\t发热\n"}))
    assert record.entities == (Entity.at("Symptom", (0, 2)),)


FAULTY = {
    "a.txt": "头痛。发热。咳嗽。无力。",
    "a.ann": "T1\tS 0 2\t头痛\nT2\tS 4 6\t发热\nR1\tWith Arg1:T1 Arg2:T2\n"
    "T3\tS 90 92\t无力\nT1\tS 0 1\t头",
}


def test_every_problem_is_listed_with_line_and_cause(tmp_path):
    assert problems(put(tmp_path, FAULTY)) == [
        "a.ann:2: The mention is “发热”, but the text at its offsets is “热。”.",
        "a.ann:3: This With refers to something that is missing or faulty.",
        "a.ann:4: The offsets 90-92 are not a range of the text, which has 12 characters.",
        "a.ann:5: The id T1 is already used on line 1.",
    ]


def test_a_sentence_with_a_skipped_entity_arrives_unconfirmed(tmp_path):
    corpus = read(put(tmp_path, FAULTY), skip_bad=True)
    (record,) = corpus.records
    assert (surfaces(record), confirmed_text(record), record.links) == (["S 头痛"], ["咳嗽。"], ())
    assert len(corpus.findings.problems) == 4


def test_a_skipped_line_without_offsets_leaves_the_whole_record_unconfirmed(tmp_path):
    assert not only(
        put(tmp_path, {"a.txt": "头痛。发热。", "a.ann": "T1\tSym"}), skip_bad=True
    ).confirmed


def test_text_only_ignores_even_faulty_labels(tmp_path):
    record = only(put(tmp_path, FAULTY), text_only=True)
    assert (record.entities, record.confirmed) == ((), ())


def test_only_a_record_that_brat_cannot_describe_gets_a_sidecar(tmp_path):
    done = labelled("done", "发热。", ("Symptom", (0, 2)))
    written = write(tmp_path, [done, Record("unread", "发热。")], "brat")
    assert [path.name for path in written.out.glob("*.json")] == ["unread.cner.json"]
    ((warning, names),) = losses(written).items()
    assert ("as having no entities" in warning, names) == (True, ["unread"])
