"""A purge lasts, and a restore takes only the project's own backups."""

import json
import shutil

import pytest

from app.workflow.core.project import open_project
from tests.corpus_files import put
from tests.loop import add_training_records, versions

SECRET = {
    "id": "欧阳某",
    "text": "欧阳某患奇难杂症。\n今日查房。",
    "entities": [{"label": "Disease", "fragments": [[4, 8]], "attributes": {"Who": "欧阳某之子"}}],
}


@pytest.fixture
def source(cner, file_project, tmp_path):
    add_training_records(file_project)
    file = put(tmp_path / "in", {"欧阳某.jsonl": [SECRET]}) / "欧阳某.jsonl"
    assert cner("import", file_project.location.path, file, "--split", "train").status == 0
    return file


def count(cner, project):
    return json.loads(cner("status", project, "--json").out)["records"]


def holds_secret(path):
    data = path.read_bytes()
    return any(
        form in data
        for word in ("欧阳", "奇难")
        for form in (word.encode(), json.dumps(word)[1:-1].encode())
    )


def test_the_text_leaves_the_file_its_models_and_its_backups(cner, project_file, source):
    assert cner("train", project_file, "--model", "lexicon").status == 0
    cner("backup", project_file)
    (backup,) = project_file.parent.glob("*.backups/*")
    assert holds_secret(backup)
    done = cner("purge", project_file, "欧阳某")
    assert "Model 3 is ready" in done.out
    assert not holds_secret(project_file)
    assert not holds_secret(backup)
    with open_project(project_file) as project:
        assert [(one.kept, one.config.model) for one in versions(project)] == [
            (False, "lexicon"),
            (True, "lexicon"),
        ]
    assert cner("check", project_file).status == cner("check", backup).status == 0


def test_a_model_that_never_read_the_record_stays(cner, file_project, tmp_path):
    add_training_records(file_project)
    path = file_project.location.path
    cner("train", path, "--model", "lexicon")
    cner("import", path, put(tmp_path / "in", {"a.jsonl": [SECRET]}))
    cner("purge", path, "欧阳某")
    assert [one.kept for one in versions(file_project)] == [True]


@pytest.mark.parametrize("damaged", [False, True])
def test_a_backup_from_elsewhere_does_not_bring_it_back(
    cner, project_file, file_project, source, tmp_path, damaged
):
    # Windows cannot replace a file that is open.
    file_project.close()
    cner("backup", project_file, tmp_path / "stick.cner")
    cner("backup", project_file)
    cner("purge", project_file, "欧阳某")
    if damaged:
        project_file.write_bytes(b"damaged")
    done = cner("restore", project_file, tmp_path / "stick.cner")
    assert "because they were purged: 1" in done.out
    assert (count(cner, project_file), holds_secret(project_file)) == (2, False)
    assert "because they were purged" in cner("import", project_file, source).out


def test_its_file_does_not_bring_it_back_unless_asked(cner, project_file, source, tmp_path):
    cner("purge", project_file, "欧阳某")
    saved_again = put(tmp_path / "again", {"new name.txt": SECRET["text"].replace("\n", "\r\n")})
    for file in (source, saved_again):
        assert "because they were purged" in cner("import", project_file, file).out
    assert (count(cner, project_file), holds_secret(project_file)) == (2, False)
    cner("import", project_file, source, "--include-purged")
    assert count(cner, project_file) == 3


def test_another_patient_with_the_same_words_is_not_refused(cner, project_file, tmp_path):
    for name in "ab":
        put(tmp_path, {f"{name}.jsonl": [{"id": name, "text": "病情平稳。", "patient": name}]})
    cner("import", project_file, tmp_path / "a.jsonl")
    cner("purge", project_file, "a")
    cner("import", project_file, tmp_path / "a.jsonl", tmp_path / "b.jsonl")
    assert count(cner, project_file) == 1


def test_copies_go_with_it_and_doubtful_ones_are_named(cner, project_file, source, tmp_path):
    texts = {"a": SECRET["text"].replace("\n", "\r\n"), "b": "另一位病人。"}
    for folder, text in texts.items():
        cner("import", project_file, put(tmp_path / folder, {"欧阳某.txt": text}))
    done = cner("purge", project_file, "欧阳某")
    assert "(2): 欧阳某, 欧阳某~" in done.out
    assert "and were kept: 欧阳某~" in done.out
    assert count(cner, project_file) == 3


def test_another_projects_backup_or_a_pack_is_not_restored(cner, project_file, source, tmp_path):
    other, pack = tmp_path / "other.cner", tmp_path / "an.cner"
    cner("init", other)
    cner("backup", other, tmp_path / "theirs.cner")
    cner("import", project_file, put(tmp_path / "more", {"b.txt": "发热。"}))
    cner("assign", project_file, "An")
    cner("pack", project_file, pack, "--annotator", "An")
    before = project_file.read_bytes()
    for file in (tmp_path / "theirs.cner", pack):
        refused = cner("restore", project_file, file)
        assert (refused.status, "another project or a pack" in refused.err) == (1, True)
    assert project_file.read_bytes() == before


def test_the_backups_of_an_earlier_project_of_that_name_are_passed_over(
    cner, project_file, tmp_path
):
    cner("backup", project_file)
    cner("init", tmp_path / "new.cner")
    shutil.copy(tmp_path / "new.cner", project_file)
    assert "holds no usable backup" in cner("restore", project_file).err


def test_neither_its_passages_nor_its_decoded_text_come_back(cner, project_file, tmp_path):
    line = {"id": "a", "text": "欧阳某发热。&nbsp;未读。", "confirmed": [[0, 6]], "entities": []}
    cner("import", project_file, put(tmp_path / "in", {"a.jsonl": [line]}))
    cner("export", project_file, tmp_path / "out", "--format", "brat")
    cner("purge", project_file, "a")
    passages = cner("import", project_file, (tmp_path / "out").rename(tmp_path / "copy"))
    decoded = cner("import", project_file, tmp_path / "in", "--text-only", "--decode-html")
    assert all("they were purged" in done.out for done in (passages, decoded))
    assert count(cner, project_file) == 0


def test_a_record_that_only_backups_still_hold_can_be_purged(cner, project_file, source):
    cner("backup", project_file)
    cner("imports", project_file, "--undo", 1)
    assert cner("purge", project_file, "欧阳某").status == 0
    assert not any(map(holds_secret, project_file.parent.glob("*.backups/*")))
