import pytest

from app.formats import WRITABLE, OutputExistsError, WriteOptions, write_corpus
from cner_model.text import Cancelled, CnerError
from tests.corpus_files import losses, only, put, read, write
from tests.samples import labelled

FEVER = labelled("a", "发热", ("Symptom", (0, 2)))


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_file_names_are_safe_and_distinct_and_stay_in_the_output_folder(tmp_path):
    names = [
        "../up",
        "/etc/x",
        "C:\\x",
        "CON",
        "nul.txt",
        ".",
        "..",
        " ",
        "a",
        "A",
        "a-2",
        "é",
        "e\u0301",
    ]
    names += ["长" * 200, "长" * 201, "~$lock", "b.txtoriginal", "b", "病历 1.2"]
    written = write(
        tmp_path / "deep", [labelled(name, f"t{at}") for at, name in enumerate(names)], "brat"
    )
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.parent for path in files} == {written.out}
    stems = [path.stem for path in files if path.suffix == ".ann"]
    assert {"_._up", "_etc_x", "C__x", "_CON", "_nul.txt", "a", "A-2", "病历 1.2"} <= set(stems)
    assert len({stem.lower() for stem in stems}) == len(names)
    assert max(len(path.name.encode()) for path in files) < 255
    assert "CON → _CON" in losses(written)["Some records' files were given another name"]
    assert sorted(record.name for record in read(written.out).records) == sorted(names)


@pytest.mark.parametrize("name", WRITABLE)
def test_an_export_is_replaced_only_on_request_and_never_in_part(tmp_path, name):
    def interrupted():
        yield labelled("b", "咳嗽")
        raise Cancelled

    with pytest.raises(Cancelled):
        write(tmp_path / "new", interrupted(), name)
    assert not everything_in(tmp_path)
    write(tmp_path, [FEVER], name)
    before = everything_in(tmp_path)
    with pytest.raises(OutputExistsError):
        write(tmp_path, [FEVER], name)
    with pytest.raises(Cancelled):
        write(tmp_path, interrupted(), name, overwrite=True)
    assert everything_in(tmp_path) == before
    assert only(write(tmp_path, [labelled("b", "咳嗽")], name, overwrite=True).out).text == "咳嗽"


def test_a_folder_with_other_things_is_never_replaced(tmp_path):
    put(tmp_path, {"out/study.cner": "precious"})
    with pytest.raises(CnerError, match=r"holds study\.cner"):
        write(tmp_path, [FEVER], "brat", overwrite=True)


def test_the_current_folder_is_filled_in_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    identity = tmp_path.stat().st_ino
    write_corpus([FEVER], (), tmp_path.relative_to(tmp_path), WriteOptions("ccks2017"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "a.txtoriginal.txt"]
    assert tmp_path.stat().st_ino == identity


def test_a_place_that_cannot_be_written_is_explained(tmp_path):
    with pytest.raises(CnerError, match="cannot be written"):
        write(put(tmp_path, {"file": ""}) / "file", [FEVER], "jsonl")
