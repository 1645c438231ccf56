import json
import zipfile

import pytest
from docx import Document
from docx.oxml import parse_xml

from app.formats.core import limits
from cner_model.text import CnerError
from tests.corpus_files import confirmed_text, notices, only, problems, put, read, surfaces

TEXT = "患者头晕三天，无发热。"
CMEEE = {"start_idx": 2, "end_idx": 3, "type": "S", "entity": "头晕"}
SAMPLES = {
    "brat": {"a.txt": TEXT, "a.ann": "T1\tS 2 4\t头晕\n"},
    "ccks2017": {"a.txtoriginal.txt": TEXT, "a.txt": "头晕\t2\t3\tS\n"},
    "ehealthkd": {"input_a.txt": TEXT, "output_a_a.txt": "1\t2 4\tS\t头晕\n"},
    "ccks2019": {
        "a.txt": [
            {
                "originalText": TEXT,
                "entities": [{"start_pos": "2", "end_pos": 4, "label_type": "S"}],
            }
        ]
    },
    "cmeee": {
        "a.json": json.dumps([{"text": TEXT, "entities": [CMEEE]}], ensure_ascii=False, indent=2)
    },
    "jsonl": {"a.jsonl": [{"text": TEXT, "entities": [{"label": "S", "fragments": [[2, 4]]}]}]},
    "cluener": {"a.json": [{"text": TEXT, "label": {"S": {"头晕": [[2, 3]]}}}]},
    "doccano": {"a.jsonl": [{"id": 1, "data": TEXT, "label": [[2, 4, "S"]]}]},
    "labelstudio": {
        "a.json": json.dumps(
            [{"id": 1, "text": TEXT, "label": [{"start": 2, "end": 4, "labels": ["S"]}]}], indent=2
        )
    },
    "yedda": {"a.txt": TEXT, "a.txt.ann": TEXT.replace("头晕", "[@头晕#S*]")},
    "conll": {
        "a.txt": "".join(
            f"{one} {'B-S' if one == '头' else 'I-S' if one == '晕' else 'O'}\n" for one in TEXT
        )
    },
    "icrc": {
        "a.icrc": "".join(
            f"{one}\t{at}\tO\t{'B-S' if at == 2 else 'I-S' if at == 3 else 'O'}\n"
            for at, one in enumerate(TEXT)
        )
    },
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r"), ("gbk", "\r\n")],
)
def test_each_format_is_recognised_however_it_is_saved(tmp_path, name, encoding, line_end):
    for path in put(tmp_path, SAMPLES[name]).iterdir():
        path.write_bytes(path.read_text("utf-8").replace("\n", line_end).encode(encoding))
    corpus = read(tmp_path)
    (record,) = corpus.records
    assert (record.text, surfaces(record), record.wholly_confirmed) == (TEXT, ["S 头晕"], True)
    assert corpus.findings.formats == {name: 1}
    assert read(tmp_path, format=name).records == corpus.records
    assert only(tmp_path, text_only=True).entities == ()


@pytest.mark.parametrize("text", ["病人主訴發燒", "頭痛發熱", "患者咳嗽三天，無胸痛。"])
@pytest.mark.parametrize("encoding", ["big5", "gbk"])
def test_traditional_chinese_is_read_in_either_legacy_encoding(tmp_path, text, encoding):
    assert only(put(tmp_path, {"a.txt": text.encode(encoding)})).text == text


@pytest.mark.parametrize("text", ["血糖", "胃癌", "皮肤黏膜", "踇趾背", "①发热", "干啰音、湿啰音"])
def test_short_gbk_that_is_valid_big5_too_stays_gbk(tmp_path, text):
    assert only(put(tmp_path, {"a.txt": text.encode("gbk")})).text == text


def test_a_big5_text_and_its_short_label_file(tmp_path):
    files = {"a.txt": "病人主訴發燒，左大腿痛", "a.ann": "T1\tBody 7 10\t左大腿\n"}
    put(tmp_path, {name: text.encode("big5") for name, text in files.items()})
    assert surfaces(only(tmp_path)) == ["Body 左大腿"]


def test_text_in_an_encoding_that_is_not_tried_is_refused_not_garbled(tmp_path):
    put(tmp_path, {"a.txt": "患者は発熱と咳を訴えている".encode("shift_jis")})
    assert "--encoding" in problems(tmp_path)[0]


def test_windows_1252_is_tried_for_spanish_and_an_encoding_can_be_named(tmp_path):
    put(
        tmp_path,
        {"es/a.txt": "dolor torácico".encode("cp1252"), "tw/a.txt": "頭痛發熱".encode("big5")},
    )
    assert only(tmp_path / "es", language="es").text == "dolor torácico"
    assert only(tmp_path / "tw", encoding="big5").text == "頭痛發熱"
    with pytest.raises(CnerError, match="rot13 is not a known encoding"):
        read(tmp_path, encoding="rot13")


@pytest.mark.parametrize(
    ("line", "entities", "confirmed"),
    [
        ({"label": [[2, 4, "S"]], "Comments": []}, ["S 头晕"], True),
        ({"label": []}, [], False),
        (
            {
                "entities": [{"id": 1, "label": "S", "start_offset": 2, "end_offset": 4}],
                "relations": [],
            },
            ["S 头晕"],
            True,
        ),
        (
            {"spans": [{"start": 2, "end": 4, "label": "S"}], "answer": "accept", "_input_hash": 1},
            ["S 头晕"],
            True,
        ),
        ({"spans": [{"start": 2, "end": 4, "label": "S"}], "answer": "reject"}, [], False),
        ({"answer": "accept"}, [], True),
        ({"entities": []}, [], True),
        ({}, [], False),
    ],
)
def test_doccano_and_prodigy_lines(tmp_path, line, entities, confirmed):
    record = only(put(tmp_path, {"a.jsonl": [{"id": 7, "text": TEXT, **line}]}))
    assert (record.name, surfaces(record), record.wholly_confirmed) == ("7", entities, confirmed)
    assert not record.metadata


def test_bad_json_lines_are_each_named_and_can_be_skipped(tmp_path):
    lines = (
        '{"text": "头晕"}\n\n{"text": \n[1]\n{"txt": "a"}\n{"text": "\\ud800"}\n{"text": "发热"}'
    )
    put(tmp_path, {"a.jsonl": lines})
    assert [problem[:22] for problem in problems(tmp_path)] == [
        "a.jsonl:3: This is not",
        "a.jsonl:4: A record mu",
        "a.jsonl:5: The field “",
        "a.jsonl:6: The text ho",
    ]
    assert [record.text for record in read(tmp_path, skip_bad=True).records] == ["头晕", "发热"]


def test_the_mentions_of_a_whole_cmeee_file_decide_where_its_spans_end(tmp_path):
    exclusive = {**CMEEE, "end_idx": 4}
    put(
        tmp_path,
        {
            "a.json": json.dumps(
                [{"text": TEXT, "entities": [one]} for one in (exclusive, exclusive, CMEEE)],
                indent=1,
            )
        },
    )
    corpus = read(tmp_path, skip_bad=True)
    assert list(map(surfaces, corpus.records)) == [["S 头晕"], ["S 头晕"], []]
    assert [problem.line for problem in corpus.findings.problems] == [24]


def test_a_cmeee_test_file_is_unlabelled_not_empty(tmp_path):
    assert not only(
        put(tmp_path, {"a.json": json.dumps([{"text": TEXT, "entities": []}])})
    ).confirmed


@pytest.mark.parametrize(
    "tags",
    [
        "B-X I-X B-X O",
        "I-X I-X B-X O",
        "B-X E-X S-X O",
        "B_X M_X S_X O",
        "B-X L-X U-X O",
        "X-B X-I X-B O",
    ],
)
def test_each_conll_tag_set_is_read(tmp_path, tags):
    rows = zip(["chest", "pain", "fever", "."], tags.split(), strict=True)
    lines = "-DOCSTART- -X- O\n\n# text\n" + "".join(f"{word} NN {tag}\n" for word, tag in rows)
    record = only(put(tmp_path, {"dev.conll": lines}))
    assert (record.text, surfaces(record), record.split) == (
        "chest pain fever .",
        ["X chest pain", "X fever"],
        "dev",
    )


def test_a_bad_conll_line_leaves_its_sentence_unconfirmed(tmp_path):
    corpus = read(put(tmp_path, {"a.conll": "头 B-S\n痛\n\n# O\n咳 B-S\n"}), skip_bad=True)
    assert list(map(confirmed_text, corpus.records)) == [[], ["#咳"]]
    assert corpus.findings.problems[0].line == 2


def test_icrc_finds_a_missing_line_and_a_broken_run_of_tags(tmp_path):
    lines = "# id = a\n头\t0\tO\tO\n天\t2\tO\tO\n# id = b\n晕\t0\tO\tI-S\n"
    assert problems(put(tmp_path, {"a.icrc": lines})) == [
        "a.icrc:3: The offset is 2 but should be 1, so a line is missing or repeated.",
        "a.icrc:5: “I-S” is not a multi-label tag that can follow “O”.",
    ]


def test_a_word_document_gives_paragraphs_and_cells_in_order(tmp_path):
    document = Document()
    document.sections[0].header.paragraphs[0].text = "某医院"
    changes = (
        '<w:ins xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
        "<w:r><w:t>三天</w:t></w:r></w:ins>"
    )
    document.add_paragraph("主诉：\t头晕")._p.append(parse_xml(changes))
    cells = document.add_table(2, 2)
    cells.cell(0, 0).merge(cells.cell(0, 1)).text = "查体"
    cells.cell(1, 0).text, cells.cell(1, 1).text = "体温", "38.5℃"
    document.add_paragraph("完")
    document.save(tmp_path / "入院 记录.docx")
    corpus = read(put(tmp_path, {"~$入院 记录.docx": b"lock"}))
    assert [(one.name, one.text) for one in corpus.records] == [
        ("入院 记录", "主诉：\t头晕三天\n查体\n体温\n38.5℃\n完")
    ]
    assert "headers" in notices(corpus)


def test_folders_are_read_in_natural_order_without_stray_files(tmp_path):
    stray = [".DS_Store", "Thumbs.db", "__MACOSX/._1.txt", "._2.txt", ".git/x.txt", "scan.jpg"]
    put(
        tmp_path,
        {
            "病区 一/10.txt": "丙",
            "病区 一/2.txt": "乙",
            "1.txt": "甲",
            **dict.fromkeys(stray, b"\0"),
        },
    )
    (tmp_path / "loop").symlink_to(tmp_path)
    corpus = read(tmp_path)
    assert [record.name for record in corpus.records] == ["1", "2", "10"]
    assert notices(corpus).startswith(
        "Files of a kind that is not read were skipped (1): scan.jpg\n"
    )


def test_two_texts_with_one_name_are_both_kept(tmp_path):
    records = read(put(tmp_path, {"a/1.txt": "甲", "b/1.txt": "乙"})).records
    assert [(one.name[:2], one.text) for one in records] == [("1", "甲"), ("1~", "乙")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ann", "", "Its text file, a.txt, is not in the same folder"),
        ("a.txt", "头晕\t2\t3\t症状和体征", "looks like ccks2017 entities"),
        ("a.txt", "id\ttext\n1\t头晕\n2\t发热\n", "may be a table"),
        ("a.txt", "fever".encode("utf-16-le"), "UTF-16 without a BOM"),
        ("a.txt", b"\x81\x20\xff", "not text in utf-8, utf-16, gb18030"),
        ("a.doc", "", "Save it as .docx"),
        ("a.dat", "", "Choose the format"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.docx", "plain", "damaged"),
        ("a.json", "[" * 100_000, "nesting is deeper"),
        (
            "a.jsonl",
            '{"text": "a", "meta": {"a": ' + "[" * 70 + "]" * 70 + "}}",
            "nesting is deeper",
        ),
        ("a.txt", "a" * (limits.RECORD_CHARACTERS + 1), "longer than the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_ambiguous_and_oversized_files_get_a_message(tmp_path, name, content, cause):
    (problem,) = problems(put(tmp_path, {name: content}) / name)
    assert problem.startswith(name)
    assert cause in problem


def test_a_missing_path_and_an_empty_folder_each_get_a_message(tmp_path):
    assert "cannot be read" in problems(tmp_path / "absent.txt")[0]
    with pytest.raises(CnerError, match="No records were found"):
        read(tmp_path)


def test_size_is_checked_before_anything_is_read(tmp_path):
    with (tmp_path / "a.ann").open("wb") as sparse:
        sparse.truncate(limits.WHOLE_FILE_BYTES + 1)
    with zipfile.ZipFile(
        tmp_path / "b.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("word/document.xml", bytes(limits.UNZIPPED_DOCUMENT_BYTES + 1))
    too_big, bomb = problems(put(tmp_path, {"a.txt": "头晕"}))
    assert too_big.startswith("a.ann: The file has 65 MB, and the limit is 64 MB")
    assert bomb.startswith("b.docx: Unzipped, the file has 33 MB")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_a_file_longer_than_the_sample_streams(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("app.formats.core.reading._SAMPLE_BYTES", 101)
    lines = "".join(f'{{"text": "{TEXT * number}"}}\n' for number in range(1, 9))
    assert read(put(tmp_path, {"a.jsonl": lines.encode(encoding)})).records[-1].text == TEXT * 8


def test_a_gbk_label_file_that_is_also_valid_utf_8(tmp_path):
    files = {"a.txt": "患者头部外伤".encode("gbk"), "a.ann": "T1\tBody 2 3\t头\n".encode("gbk")}
    assert files["a.ann"].decode("utf-8")
    assert "read as utf-8, and its text as gb18030" in problems(put(tmp_path, files))[0]
    assert surfaces(only(tmp_path, encoding="gbk")) == ["Body 头"]


def test_spacing_width_and_accent_composition_make_no_new_label(tmp_path):
    spellings = ["Síntoma", "Si\u0301ntoma ", "Drug", " Ｄｒｕｇ"]
    line = {"text": "abcd", "label": [[at, at + 1, one] for at, one in enumerate(spellings)]}
    assert [label.id for label in read(put(tmp_path, {"a.jsonl": [line]})).labels] == [
        "Sintoma",
        "Drug",
    ]


def test_an_empty_text_file_is_skipped_with_a_notice(tmp_path):
    corpus = read(put(tmp_path, {"a.txt": "\r\n", "b.txt": "咳嗽"}))
    assert (len(corpus.records), notices(corpus)) == (1, "Empty files were skipped (1): a.txt")


@pytest.mark.parametrize(
    "content",
    [
        '{\n  "text": "甲"\n}\n{"id": 2,\n "text": "乙"}',
        '{"text": "甲"},\n{"text": "乙"},',
        '[{"text": "甲"}, {"text": "乙"}]',
        '{"text": "cut",\n{"text": "甲"}\n\ufeff{"text": "乙"}',
    ],
)
def test_json_objects_however_they_are_laid_out(tmp_path, content):
    records = read(put(tmp_path, {"a.json": content}), skip_bad=True).records
    assert [record.text for record in records] == ["甲", "乙"]
