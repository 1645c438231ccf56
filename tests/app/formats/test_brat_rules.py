"""What an empty `.ann` means, and the rules by which brat opens a file."""

import json
import re
from dataclasses import replace

import pytest

from cner_model.text import Entity, Link, Record
from tests.corpus_files import losses, notices, only, problems, put, read, surfaces, write
from tests.samples import labelled

REMEDY = "--empty-ann confirmed"


@pytest.mark.parametrize("lines", ["", "\ufeff", "\r\n \n", "#1\tAnnotatorNotes sent:1\t待读\n"])
def test_an_ann_without_entities_is_unread_unless_the_user_says_otherwise(tmp_path, lines):
    corpus = read(put(tmp_path, {"a.txt": "发热。", "a.ann": lines}))
    assert corpus.records[0].confirmed == ()
    assert "taken as unread (1): a" in notices(corpus)
    assert REMEDY in notices(corpus)
    assert only(tmp_path, empty_ann="confirmed").wholly_confirmed


@pytest.mark.parametrize(("options", "exported"), [([], {"b"}), (REMEDY.split(), {"a", "b"})])
def test_an_unread_upload_is_imported_as_unconfirmed(cner, tmp_path, options, exported):
    files = {"a.txt": "发热。", "a.ann": "", "b.txt": "头痛。", "b.ann": "T1\tSymptom 0 2\t头痛"}
    cner("init", tmp_path / "p.cner")
    result = cner("import", tmp_path / "p.cner", put(tmp_path / "in", files), *options)
    assert (REMEDY in result.out + result.err) == (not options)
    cner("export", tmp_path / "p.cner", tmp_path / "out", "--format", "brat")
    assert {path.stem for path in (tmp_path / "out").glob("*.ann")} == exported


def test_evaluate_takes_an_empty_ann_as_gold(cner, tmp_path):
    texts = {"a.txt": "发热。", "b.txt": "头痛。", "b.ann": "T1\tS 0 2\t头痛"}
    gold = put(tmp_path / "gold", {**texts, "a.ann": ""})
    predicted = put(tmp_path / "predicted", {**texts, "a.ann": "T1\tS 0 2\t发热"})
    result = cner("evaluate", gold, predicted, "--json")
    assert (json.loads(result.out)["precision"], result.err) == (0.5, "")


@pytest.mark.parametrize("name", ["brat", "ehealthkd", "ccks2017"])
def test_a_confirmed_record_without_entities_comes_back_confirmed(tmp_path, name):
    corpus = read(write(tmp_path, [labelled("a", "今日查房。")], name).out)
    assert (corpus.records[0].wholly_confirmed, REMEDY in notices(corpus)) == (True, False)


@pytest.mark.parametrize("empty_ann", ["unread", "confirmed"])
def test_an_unconfirmed_record_comes_back_unconfirmed(tmp_path, empty_ann):
    corpus = read(write(tmp_path, [Record("a", "发热。")], "brat").out, empty_ann=empty_ann)
    assert (corpus.records[0].confirmed, notices(corpus)) == ((), "")


def test_a_note_on_a_sentence_is_kept(cner, tmp_path):
    lines = ["T1\tSymptom 0 2\t发热", "#1\tAnnotatorNotes sent:1\t请复核"]
    cner("init", tmp_path / "p.cner")
    folder = put(tmp_path / "in", {"a.txt": "发热。", "a.ann": "\n".join(lines)})
    assert cner("import", tmp_path / "p.cner", folder).status == 0
    cner("export", tmp_path / "p.cner", tmp_path / "out", "--format", "brat")
    assert (tmp_path / "out" / "a.ann").read_text("utf-8").splitlines() == lines
    assert only(tmp_path / "out").metadata == {"AnnotatorNotes sent:1": "请复核"}


@pytest.mark.parametrize("line", ["T2\tGap 2 2\t", "T2\tGap 2 2", "T2\tGap 3 3\t\t"])
def test_an_annotation_without_width_is_left_out_and_named(tmp_path, line):
    lines = f"T1\tS 0 2;3 3\t发热 \n{line}\nR1\tAt Arg1:T1 Arg2:T2\nA1\tSure T2\n#1\tNote R1\t?"
    corpus = read(put(tmp_path, {"a.txt": "发热。", "a.ann": lines}))
    (record,) = corpus.records
    assert (surfaces(record), record.links, record.wholly_confirmed) == (["S 发热"], (), True)
    assert "cover no text were left out, with whatever refers to them (1): a.ann:2" in notices(
        corpus
    )


def test_words_at_offsets_without_width_are_a_fault(tmp_path):
    (problem,) = problems(put(tmp_path, {"a.txt": "发热。", "a.ann": "T1\tS 2 2\t发热"}))
    assert "not a range of the text" in problem


def test_a_column_after_the_words_joins_the_note(tmp_path):
    lines = "T1\tS 0 2\t发热\t0.98\nT2\tS 3 6\t头\t痛\t甲\t乙\nT3\tS 3 6\t头\t痛"
    lines += "\n#1\tAnnotatorNotes T1\t高热"
    record = only(put(tmp_path, {"a.txt": "发热。头\t痛", "a.ann": lines}))
    assert surfaces(record) == ["S 发热", "S 头\t痛", "S 头\t痛"]
    assert [entity.note for entity in record.entities] == ["高热\n0.98", "甲 乙", ""]


def written_lines(written, name="a.ann"):
    return (written.out / name).read_text("utf-8").splitlines()


def test_attribute_values_stay_distinct_and_keep_their_spelling_where_brat_allows(tmp_path):
    allowed = ["<5", ">5", "1", "1+", "E11.9", "阴性", "a_b"]
    values = ["a b", *allowed[:-1], "a|b", "a,b", "<b>", '"a\\ b"\n', allowed[-1]]
    entities = tuple(
        replace(Entity.at("Test", (n, n + 1)), attributes={"结果": value, "1+": value, "1": value})
        for n, value in enumerate(values)
    )
    record = replace(labelled("a", "验" * len(values)), entities=entities)
    written = write(tmp_path, [record], "brat")
    spelt = [line.split(" ", 2)[2] for line in written_lines(written) if line[0] == "A"][::3]
    assert len(set(spelt)) == len(values)
    assert set(allowed) <= set(spelt)
    for line in written_lines(written, "annotation.conf"):
        assert not re.search(r"Value:.*(<.*>|\s|,)", line)
    assert only(written.out).entities == entities


def linked(*links, trigger="Cause", **of_trigger):
    entities = (
        Entity.at("Drug", (0, 1)),
        replace(Entity.at(trigger, (1, 2)), **of_trigger),
        Entity.at("Symptom", (2, 4)),
    )
    numbered = tuple(replace(one, id=f"T{n}") for n, one in enumerate(entities, 1))
    return replace(labelled("a", "碘致皮疹"), entities=numbered, links=links)


def event(kind, role="Theme"):
    return Link("E1", "event", kind, (("", "T2"), (role, "T3")))


@pytest.mark.parametrize(
    ("record", "lines"),
    [
        (linked(event("引起")), ["E1\tCause:T2 Theme:T3"]),
        (linked(event("Cause"), trigger="Symptom"), ["E1\tSymptom:T2 Theme:T3"]),
        (
            linked(event("Cause"), note="存疑", attributes={"Sure": "no"}),
            ["A1\tSure E1 no", "#1\tAnnotatorNotes E1\t存疑", "E1\tCause:T2 Theme:T3"],
        ),
        (
            linked(event("Cause"), Link("N1", "normalisation", "Reference", (("", "T2"),), "X:1")),
            ["E1\tCause:T2 Theme:T3", "N1\tReference E1 X:1\t"],
        ),
        (
            linked(Link("R1", "relation", "ADR", (("drug", "T1"), ("cue", "T2"), ("drug", "T3")))),
            ["R1\tADR drug:T1 cue:T2", "R2\tADR Arg1:T1 Arg2:T3"],
        ),
        (
            linked(Link("N1", "normalisation", "Reference", (("", "T3"),), "L27.0 x", "药疹")),
            ["N1\tReference T3 Code:L27.0_x\t药疹"],
        ),
    ],
)
def test_links_are_written_as_brat_opens_them_and_come_back_as_they_were(tmp_path, record, lines):
    written = write(tmp_path, [record], "brat")
    assert written_lines(written)[3:] == lines
    assert only(written.out) == record


def test_an_event_with_a_chinese_type_has_the_type_of_its_trigger(tmp_path):
    lines = "T1\t引起 1 2\t致\nT2\t症状 2 4\t皮疹\nT3\t症状 0 1\t碘\nE1\t引起:T1 结果:T2 结果2:T3"
    corpus = read(put(tmp_path / "in", {"a.txt": "碘致皮疹", "a.ann": lines}))
    written = write(tmp_path, corpus.records, "brat", corpus.labels)
    trigger, *_, line = written_lines(written)
    kind, role, second_role = re.findall(r"(\S+):", line)
    assert (kind, f"{role}2") == (trigger.split()[1], second_role)
    assert f"{kind}\t{role}*:<ANY>" in written_lines(written, "annotation.conf")
    assert only(written.out).links == corpus.records[0].links


def test_an_edit_in_brat_wins_over_what_the_export_remembers(tmp_path):
    out = write(tmp_path, [linked(event("Cause"), note="存疑")], "brat").out
    put(out, {"a.ann": (out / "a.ann").read_text("utf-8").replace("存疑", "已核实")})
    assert [link.text for link in only(out).links] == ["已核实", ""]


def test_a_relation_with_one_argument_is_left_out_and_named(tmp_path):
    written = write(tmp_path, [linked(Link("R1", "relation", "At", (("site", "T1"),)))], "brat")
    assert written_lines(written)[3:] == []
    assert losses(written) == {"Links that this format cannot hold were left out": ["a: At"]}
