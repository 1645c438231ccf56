import tempfile
import zipfile

import pytest

from app.formats.core import limits
from benchmarks.reader_samples import sample
from tests.corpus_files import notices, only, problems, put, read, surfaces


def archive(path, files, name_encoding=None):
    """With `name_encoding`, names are stored unmarked, as Windows and macOS store them."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        stand_ins = {}
        for number, (name, content) in enumerate(files.items()):
            if name_encoding:
                raw = name.encode(name_encoding)
                name = str(number).ljust(len(raw), "~")
                stand_ins[name.encode()] = raw
            packed.writestr(name, content)
    data = path.read_bytes()
    for stand_in, raw in stand_ins.items():
        data = data.replace(stand_in, raw)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("encoding", [None, "gbk", "utf-8"])
def test_an_archive_is_read_like_a_folder(tmp_path, encoding):
    files = {
        "病区/入院记录.txt": "患者头痛。".encode("gbk"),
        "病区/入院记录.ann": "T1\tS 2 4\t头痛\n",
        "病区/annotation.conf": "[entities]\nS\nUnused\n",
        "__MACOSX/病区/._入院记录.txt": b"\0",
        "门诊\\表.csv": "id,text\n7,发热\n",
        "照片.jpg": b"\xff\xd8\0",
    }
    corpus = read(archive(tmp_path / "a.zip", files, encoding))
    assert [(one.name, one.text, surfaces(one)) for one in corpus.records] == [
        ("入院记录", "患者头痛。", ["S 头痛"]),
        ("7", "发热", []),
    ]
    assert [label.id for label in corpus.labels] == ["S", "Unused"]
    assert "照片.jpg" in notices(corpus)


def test_nothing_is_unpacked_to_disk_whatever_the_names(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    archive(
        tmp_path / "a.zip", {"../../甲.txt": "头痛", "/etc/乙.txt": "发热", "C:/丙.txt": "咳嗽"}
    )
    assert {one.text for one in read(tmp_path).records} == {"头痛", "发热", "咳嗽"}
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def test_a_problem_names_the_member_and_its_line(tmp_path, cner):
    archive(tmp_path / "a.zip", {"x/b.jsonl": '{"text": "头痛"}\n{"text": '})
    cner("init", tmp_path / "p.cner")
    result = cner("import", tmp_path / "p.cner", tmp_path / "a.zip")
    assert f"{tmp_path / 'a.zip' / 'x' / 'b.jsonl'}:2: " in result.err


def test_a_damaged_member_does_not_stop_the_others(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as packed:
        packed.writestr("a.txt", "fever")
        packed.writestr("b.txt", "cough")
    put(tmp_path, {"a.zip": (tmp_path / "a.zip").read_bytes().replace(b"fever", b"never")})
    assert problems(tmp_path)[0].startswith("a.txt: The archive is damaged")
    assert only(tmp_path, skip_bad=True).text == "cough"


def test_archives_that_cannot_be_read_say_why(tmp_path):
    locked = bytearray(archive(tmp_path / "a.zip", {"a.txt": "头痛"}).read_bytes())
    locked[locked.index(b"PK\1\2") + 8] |= 1
    put(tmp_path, {"a.zip": bytes(locked), "b.zip": "plain"})
    archive(tmp_path / "c.zip", {"inner.zip": b"PK"})
    archive(tmp_path / "d.zip", {"a.txt": bytes(limits.UNZIPPED_DOCUMENT_BYTES + 1)})
    causes = ["password", "damaged", "inside an archive", "the limit is 32 MB"]
    assert all(cause in one for cause, one in zip(causes, problems(tmp_path), strict=True))


def test_an_inception_project_gives_each_document_once(tmp_path):
    tsv = (
        "#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.Finding|value\n\n\n"
        "#Text=No fever\n1-1\t0-2\tNo\t_\n1-2\t3-8\tfever\t{}\n"
    )
    files = {
        "exportedproject1.json": '{"name": "study"}',
        "source/a.txt": "No fever\n",
        "source/b.txt": "Cough",
        "annotation/a.txt/li.tsv": tsv.format("Draft"),
        "annotation_ser/a.txt/li.ser": b"\xac\xed\0",
        "curation/a.txt/CURATION_USER.tsv": tsv.format("Symptom"),
    }
    records = read(archive(tmp_path / "project.zip", files)).records
    assert [(one.name, surfaces(one)) for one in records] == [("a", ["Symptom fever"]), ("b", [])]


@pytest.mark.parametrize("name", ["docx", "xlsx", "xls", "ods", "pdf"])
def test_documents_and_workbooks_are_read_inside_an_archive(tmp_path, name):
    files = sample(name, tmp_path)
    loose = read(put(tmp_path / "loose", files)).records
    assert read(archive(tmp_path / "a.zip", files)).records == loose
