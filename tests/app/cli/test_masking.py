"""A masked word is masked everywhere."""

import pytest

from app.formats import WRITABLE
from app.workflow.identifiers.rewriting import masked as with_masks
from cner_model.identifiers import Kind, Known, ValueMatcher
from tests.corpus_files import put, read

NAMED = {
    "id": "张伟明-入院",
    "text": "张伟明发热。张伟明诉咳嗽。",
    "patient": "张伟明01",
    "entities": [
        {"label": "Name", "fragments": [[0, 3]], "id": "T1"},
        {
            "label": "Symptom",
            "fragments": [[3, 5]],
            "attributes": {"Who": "张伟明本人"},
            "id": "T2",
        },
    ],
    "sections": [["张伟明的主诉", 0, 6]],
    "metadata": {"张伟明的床": "7"},
    "links": [{"kind": "note", "type": "N", "arguments": [["", "T2"]], "text": "问过张伟明"}],
}
OTHER = {
    "id": "张伟明-出院",
    "text": "张 伟明今日出院。",
    "entities": [{"label": "Symptom", "fragments": [[6, 8]], "note": "张伟明说"}],
    "metadata": {"家属": "张伟明之妻"},
}


@pytest.mark.parametrize("name", WRITABLE)
def test_a_name_marked_once_is_in_no_file_and_no_file_name(cner, project_file, tmp_path, name):
    cner("import", project_file, put(tmp_path / "in", {"a.jsonl": [NAMED, OTHER]}))
    out = tmp_path / f"out.{name}"
    done = cner("export", project_file, out, "--format", name, "--mask", "Name")
    files = [one for one in (out, *out.rglob("*")) if one.is_file() and one.suffix != ".xlsx"]
    corpus = read(out)
    everything = (
        repr(corpus) + done.out + "".join(f"{one}{one.read_text('utf-8')}" for one in files)
    )
    assert not set("张伟明") & set(everything)
    texts = "".join(record.text for record in corpus.records)
    assert texts.replace(" ", "") == "***发热。***诉咳嗽。***今日出院。"


def test_a_lone_surname_does_not_take_clinical_words_with_it(cner, project_file, tmp_path):
    lines = [
        {"id": "a", "text": "张先生头痛。", "entities": [[0, 1, "Name"]], "metadata": {"床": "张"}},
        {"id": "b", "text": "张先生血管扩张。", "entities": []},
    ]
    cner("import", project_file, put(tmp_path / "in", {"a.jsonl": lines}))
    cner("export", project_file, tmp_path / "o.jsonl", "--format", "jsonl", "--mask", "Name")
    first, second = read(tmp_path / "o.jsonl").records
    assert (first.text, first.metadata, second.text) == (
        "*先生头痛。",
        {"床": "*"},
        "*先生血管扩张。",
    )


@pytest.mark.parametrize(
    ("word", "text", "masked"),
    [
        ("José Pérez", "JOSE\nPEREZ vino", "****\n***** vino"),
        ("José Pérez", "joseperez2020", "*********2020"),
        ("Li", "Mr Li, liver. LiWei, Li先生", "Mr **, liver. **Wei, **先生"),
        ("13800138000", "电话１３８００１３８０００。", "电话***********。"),
        ("138-0013-8000", "13800138000", "***********"),
        ("May Pérez", "Sra. PEREZ may come, May", "Sra. ***** may come, ***"),
        ("120", "120 or 1200", "*** or 1200"),
        ("王小王", "王小王小王", "*****"),
    ],
)
def test_a_word_is_found_however_it_is_written(word, text, masked):
    assert with_masks(text, ValueMatcher([Known(word, Kind.NAME)]).find(text)) == masked


def test_omitting_patient_ids_also_takes_them_out_of_record_names(cner, project_file, tmp_path):
    cner(
        "import", project_file, put(tmp_path / "in", {"a.csv": "住院号,病历内容\nZY0099,头痛。\n"})
    )
    cner(
        "export", project_file, tmp_path / "o.jsonl", "--format", "jsonl", "--all", "--no-metadata"
    )
    assert [(one.name, one.patient) for one in read(tmp_path / "o.jsonl").records] == [
        ("record-00001", "")
    ]
