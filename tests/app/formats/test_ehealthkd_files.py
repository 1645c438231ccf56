from dataclasses import replace

import pytest

from cner_model.text import Link
from tests.corpus_files import losses, notices, only, problems, put, read, surfaces, write
from tests.samples import labelled

TEXT = "  El asma grave \r\n\r\n Causa tos y disnea\r\n"


def example():
    spans = [
        ("Concept", (5, 15)),
        ("Action", (21, 26)),
        ("Concept", (27, 30)),
        ("Concept", (33, 39)),
    ]
    record = labelled("ward_1", TEXT, *spans)
    return replace(
        record,
        entities=tuple(replace(one, id=f"T{n}") for n, one in enumerate(record.entities, 1)),
        links=(
            Link("R1", "relation", "subject", (("Arg1", "T2"), ("Arg2", "T1"))),
            Link("R2", "relation", "entails", (("Arg1", "T4"), ("Arg2", "T3"))),
            Link("E1", "event", "Action", (("", "T2"), ("Target", "T3"), ("Target2", "T4"))),
            Link("*1", "equivalence", "same-as", (("", "T3"), ("", "T4"))),
        ),
    )


def test_an_export_has_the_three_files_as_the_challenges_scorer_reads_them(tmp_path):
    written = write(tmp_path, [example()], "ehealthkd")
    (text_path,) = written.out.glob("input_*.txt")
    text, phrases, relations = (
        (written.out / f"{prefix}_{text_path.name.split('_')[1]}").read_bytes().decode()
        for prefix in ("input", "output_a", "output_b")
    )
    assert text == "El asma grave\n\nCausa tos y disnea\n"
    assert phrases.splitlines() == [
        "1\t3 7;8 13\tConcept\tasma grave",
        "2\t15 20\tAction\tCausa",
        "3\t21 24\tConcept\ttos",
        "4\t27 33\tConcept\tdisnea",
    ]
    assert relations == "entails\t4\t3\ntarget\t2\t3\ntarget\t2\t4\nsame-as\t3\t4\n"
    assert losses(written)["Links that this format cannot hold were left out"] == [
        "ward_1: subject"
    ]


def test_a_record_without_relations_has_an_empty_file_of_them(tmp_path):
    out = write(tmp_path, [labelled("a", "tos", ("Concept", (0, 3)))], "ehealthkd").out
    assert (out / "output_b_a.txt").read_bytes() == b""


def test_the_name_the_text_and_the_relations_come_back(tmp_path):
    back = only(write(tmp_path, [example()], "ehealthkd").out)
    assert (back.name, back.text, surfaces(back)) == ("ward_1", TEXT, surfaces(example()))
    assert back.links[0] == Link("R1", "relation", "entails", (("Arg1", "T4"), ("Arg2", "T3")))


def test_an_empty_list_of_key_phrases_is_unread(tmp_path):
    corpus = read(put(tmp_path, {"input_a.txt": "tos", "output_a_a.txt": ""}))
    assert (corpus.records[0].confirmed, "--empty-ann" in notices(corpus)) == ((), True)


def test_faulty_relations_are_named_by_line(tmp_path):
    files = {
        "input_a.txt": "tos",
        "output_a_a.txt": "7\t0 3\tConcept\ttos\n",
        "output_b_a.txt": "is-a\t7\t8\nis-a 7 7\n",
    }
    assert problems(put(tmp_path, files)) == [
        "output_b_a.txt:1: This is-a refers to something that is missing or faulty.",
        "output_b_a.txt:2: The line is not a relation and two ids with tabs between.",
    ]


@pytest.mark.parametrize("name", ["output_b_a.txt", "OUTPUT_B_a.txt"])
def test_the_file_of_relations_is_read_and_not_reported_as_skipped(tmp_path, name):
    phrases = "1\t0 4\tConcept\tasma\n2\t5 10\tConcept\tgrave\n"
    put(tmp_path, {"input_a.txt": "asma grave", "output_a_a.txt": phrases, name: "is-a\t1\t2\n"})
    corpus = read(tmp_path)
    assert [link.type for link in corpus.records[0].links] == ["is-a"]
    assert corpus.findings.notices == ()
