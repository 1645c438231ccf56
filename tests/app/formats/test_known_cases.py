"""Faults that other annotation tools have had with files."""

from openpyxl import load_workbook

from cner_model.text import Entity, Record
from tests.corpus_files import losses, only, problems, put, read, surfaces, write
from tests.samples import labelled


def test_a_note_of_only_four_gbk_bytes_is_decoded(tmp_path):
    corpus = read(put(tmp_path, {"a.txt": bytes.fromhex("B7A2C8C8")}))
    assert corpus.records[0].text == "发热"
    assert corpus.findings.encodings == {"gb18030": 1}


def test_a_bom_is_not_text(tmp_path):
    assert only(put(tmp_path, {"a.txt": "\ufeff发热"})).text == "发热"


def test_offsets_that_count_the_bom(tmp_path):
    record = only(put(tmp_path, {"a.txt": "\ufeff发热", "a.ann": "T1\tSymptom 1 3\t发热\n"}))
    assert (record.text, record.entities) == ("发热", (Entity.at("Symptom", (0, 2)),))


def test_a_line_break_divides_a_brat_fragment(tmp_path):
    out = write(tmp_path, [labelled("a", "胸\n  痛", ("Symptom", (0, 5)))], "brat").out
    assert (out / "a.ann").read_bytes().decode() == "T1\tSymptom 0 1;4 5\t胸 痛\n"


def test_a_cut_ann_line_is_named(tmp_path):
    (problem,) = problems(put(tmp_path, {"a.txt": "发热", "a.ann": "T2\tSym 0 2\t发热\nT1\tSym"}))
    assert problem.startswith("a.ann:2: An entity line must be")


def test_labels_that_are_not_ascii_get_ids_and_keep_their_names(tmp_path):
    names = ["症状", "疾病", "Síntoma", "Body part", "过敏原", "Body-part", "Body  part"]
    spans = [[index, index + 1, name] for index, name in enumerate(names)]
    corpus = read(put(tmp_path / "in", {"a.jsonl": [{"text": "abcdefg", "label": spans}]}))
    ids = [label.id for label in corpus.labels]
    assert ids[:4] == ["Symptom", "Disease", "Sintoma", "Body_part"]
    assert len(set(ids)) == len(names)
    assert all(one.isascii() and " " not in one for one in ids)
    for name in ("brat", "jsonl", "icrc"):
        again = read(write(tmp_path / name, corpus.records, name, corpus.labels).out)
        assert {label.id: label.name for label in again.labels} == dict(
            zip(ids, names, strict=True)
        )


def test_bio_names_the_nested_entity_that_it_loses(tmp_path):
    record = labelled("a", "左肺癌", ("Disease", (0, 3)), ("Body", (0, 2)))
    written = write(tmp_path, [record], "conll")
    assert losses(written) == {
        "Entities that bio tags cannot hold were left out": ["a: Body 0-2 左肺"]
    }
    assert surfaces(only(written.out)) == ["Disease 左肺癌"]


def test_conll_tokens_end_where_entities_do(tmp_path):
    record = labelled("a", '"aspirina"  100mg', ("Drug", (1, 9)), ("Dose", (12, 15)))
    out = write(tmp_path, [record], "conll", language="es").out
    assert (
        out / "train.conll"
    ).read_text() == '"\tO\naspirina\tB-Drug\n"\tO\n100\tB-Dose\nmg\tO\n\n'


def test_entity_texts_stay_strings_in_a_workbook(tmp_path):
    text = "=1+1 +++ -2.5 #N/A"
    entities = tuple(Entity.at("Test", span) for span in ((0, 4), (5, 8), (9, 13), (14, 18)))
    book = load_workbook(write(tmp_path, [Record("=A1", text, entities)], "xlsx").out)
    mentions = [(cell.value, cell.data_type) for cell in book["Entities"]["D"][1:]]
    assert mentions == [(words, "s") for words in text.split()]
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
