import pytest

from tests.corpus_files import confirmed_text, notices, only, problems, put, read, surfaces

MARKED = "患者[@咳嗽#症状*]三天。"


@pytest.mark.parametrize(
    "files",
    [
        {"note.txt": MARKED},
        {"note.ann": MARKED},
        {"note.txt.ann": MARKED},
        {"note.txt": "患者咳嗽三天。", "note.txt.ann": MARKED},
        {"note.txt": "患者咳嗽三天。", "note.txt.ann": MARKED, "note.txt.anns": "咳 B-症状\n"},
    ],
)
def test_a_marked_file_is_one_record_however_it_is_named(tmp_path, files):
    record = only(put(tmp_path, files))
    assert (record.name, record.text) == ("note", "患者咳嗽三天。")
    assert (surfaces(record), record.wholly_confirmed) == (["Symptom 咳嗽"], True)
    assert only(tmp_path / min(files)) == record


def test_nested_marks_and_a_hash_in_the_words(tmp_path):
    record = only(put(tmp_path, {"a.ann": "[@[@左肺#Body*]癌#Disease*]，[@#3 rib#Body*] [1]"}))
    assert record.text == "左肺癌，#3 rib [1]"
    assert surfaces(record) == ["Body 左肺", "Disease 左肺癌", "Body #3 rib"]


def test_a_recommendation_is_left_out_and_its_sentence_stays_unconfirmed(tmp_path):
    corpus = read(put(tmp_path, {"a.ann": f"{MARKED}仍[$咳嗽#症状*]。"}))
    (record,) = corpus.records
    assert (len(record.entities), confirmed_text(record)) == (1, ["患者咳嗽三天。"])
    assert "recommendations" in notices(corpus)


def test_a_file_that_was_saved_without_labels_is_unread(tmp_path):
    assert not only(put(tmp_path, {"a.txt": "咳嗽", "a.txt.ann": "咳嗽"})).confirmed
    assert only(tmp_path, empty_ann="confirmed").wholly_confirmed


def test_a_broken_mark_is_named_by_its_line(tmp_path):
    (problem,) = problems(put(tmp_path, {"a.ann": f"{MARKED}\n仍[@咳嗽。"}))
    assert problem.startswith("a.ann:2: A YEDDA label")


def test_a_txt_ann_file_with_brat_lines_is_read_as_brat(tmp_path):
    record = only(put(tmp_path, {"a.txt": "咳嗽", "a.txt.ann": "T1\tS 0 2\t咳嗽\n"}))
    assert surfaces(record) == ["S 咳嗽"]
