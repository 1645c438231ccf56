"""Whatever the lead does to the project, a pack's unmerged work is kept and can be merged."""

import json
import shutil
import sys
from types import SimpleNamespace

import pytest

from app.workflow.annotation import sentences
from app.workflow.core.people import Role, people
from app.workflow.core.project import open_project
from app.workflow.core.rows import FlagKind
from app.workflow.files.window_lock import WindowLock
from app.workflow.maintenance.past_imports import past_imports, undo_import
from app.workflow.maintenance.purging import purge_records
from app.workflow.team.roster import change_person, remove_person
from cner_model.text import Record
from tests.loop import record_id
from tests.samples import add_records, person, session_of, views
from tests.teams import assign_to, finish, gold, working_in
from tools.make_fixtures import RELEASES

TEXTS = {"a": "头痛伴发热。查血常规。", "b": "咳嗽三天。"}
DONE = {"a": ["Symptom 头痛", "Test 血常规"], "b": ["Symptom 咳嗽"]}


@pytest.fixture
def ward(cner, project_file, tmp_path):
    """A project whose two records An has finished in a pack, and its backups along the way."""

    def run(command, *arguments, project=project_file):
        result = cner(command, project, *arguments)
        assert result.status == 0, result.err
        return result.out

    notes, pack = tmp_path / "notes", tmp_path / "an.cner"
    notes.mkdir()
    for name, text in TEXTS.items():
        (notes / f"{name}.txt").write_text(text, "utf-8")
    run("backup", tmp_path / "empty.cner")
    run("import", notes)
    run("backup", tmp_path / "imported.cner")
    run("assign", "An")
    run("pack", pack, "--annotator", "An")
    run("backup", tmp_path / "packed.cner")
    with working_in(pack) as an:
        first = record_id(an.project, "a")
        sentences.split_sentence(an, views(an, first)[0].sentence, 3)
        sentences.flag(an, views(an, first)[1].sentence, "发热算吗？")
        for name, marks in DONE.items():
            finish(an, record_id(an.project, name), *marks)
    return SimpleNamespace(run=run, path=project_file, notes=notes, pack=pack, folder=tmp_path)


def undo_imports(path):
    with open_project(path) as project:
        for past in past_imports(project):
            undo_import(project, person(project).id, past.id, discard_work=True)


def assert_all_arrived(path, name="An"):
    with open_project(path) as project:
        assert gold(project) == gold(project, annotator=person(project, name)) == DONE
        shown = views(session_of(project), record_id(project, "a"))
        assert [view.sentence.span.start for view in shown] == [0, 3, 6]
        assert shown[1].flag(FlagKind.QUESTION).text == "发热算吗？"
        with project.read() as connection:
            assert [one.name for one in people(connection) if one.role != Role.LEAD] == [name]


def import_again(ward):
    undo_imports(ward.path)
    ward.run("import", ward.notes)


def import_again_after_a_merge(ward):
    ward.run("merge", ward.pack)
    ward.run("pack", ward.pack)
    import_again(ward)
    ward.run("assign", "An")


def start_over_from_an_empty_backup(ward):
    ward.run("restore", ward.folder / "empty.cner")
    ward.run("import", ward.notes)
    ward.run("assign", "an")
    with open_project(ward.path) as project:
        change_person(project, person(project), person(project, "an"), "An", Role.ANNOTATOR)


def go_back_to_before_the_annotator(ward):
    ward.run("restore", ward.folder / "imported.cner")


def go_back_to_before_a_merge(ward):
    ward.run("merge", ward.pack)
    ward.run("pack", ward.pack)
    ward.run("restore", ward.folder / "packed.cner")


def write_a_new_pack_and_go_back_to_before_a_merge(ward):
    ward.run("merge", ward.pack)
    ward.pack.unlink()
    ward.run("pack", ward.pack, "--annotator", "An")
    ward.run("restore", ward.folder / "packed.cner")


def remove_the_annotator(ward):
    import_again(ward)
    with open_project(ward.path) as project:
        remove_person(project, person(project), person(project, "An"))


def make_the_project_again(ward):
    ward.path.unlink()
    ward.run("init")
    ward.run("import", ward.notes)
    ward.run("assign", "An")


@pytest.mark.parametrize("refresh_first", [False, True])
@pytest.mark.parametrize(
    "meanwhile",
    [
        import_again,
        import_again_after_a_merge,
        start_over_from_an_empty_backup,
        go_back_to_before_the_annotator,
        go_back_to_before_a_merge,
        write_a_new_pack_and_go_back_to_before_a_merge,
        remove_the_annotator,
        make_the_project_again,
    ],
)
def test_the_work_is_merged_whatever_the_lead_did(cner, ward, meanwhile, refresh_first):
    meanwhile(ward)

    if refresh_first:
        result = cner("pack", ward.path, ward.pack)
        assert result.status == 0 or "merge" in result.err.lower()
    ward.run("merge", ward.pack)

    assert_all_arrived(ward.path)
    assert "Sentences changed: 0" in ward.run("merge", ward.pack)
    assert "unmerged" not in ward.run("pack", ward.pack, "--annotator", "An")
    ward.run("check")
    ward.run("check", project=ward.pack)


def test_a_pack_is_not_replaced_while_the_project_lacks_a_record_with_work(cner, ward):
    undo_imports(ward.path)
    ward.run("import", ward.notes / "a.txt")
    before = ward.pack.read_bytes()

    merged = ward.run("merge", ward.pack)
    refused = cner("pack", ward.path, ward.pack)

    assert "does not have (1): b. It stays in the pack. Import those records again" in merged
    assert (refused.status, "(1): b. Import those records again" in refused.err) == (1, True)
    assert ward.pack.read_bytes() == before
    ward.run("import", ward.notes)
    ward.run("merge", ward.pack)
    assert_all_arrived(ward.path)


def test_a_record_whose_text_has_changed_takes_no_labels_of_the_old_text(cner, ward):
    (ward.notes / "b.txt").write_text("无咳嗽三天。", "utf-8")
    import_again(ward)

    assert "does not have (1): b" in ward.run("merge", ward.pack)
    assert cner("pack", ward.path, ward.pack).status == 1
    with open_project(ward.path) as project:
        assert gold(project) == DONE | {"b": None}


def test_only_the_work_on_a_purged_record_is_dropped(ward):
    import_again(ward)
    with open_project(ward.path) as project:
        purge_records(project, person(project).id, ["b"])

    ward.run("pack", ward.pack)
    ward.run("merge", ward.pack)

    assert "咳嗽".encode() not in ward.pack.read_bytes()
    with open_project(ward.path) as project:
        assert gold(project) == {"a": DONE["a"]}


def test_a_person_who_was_matched_by_name_may_then_be_renamed(ward):
    start_over_from_an_empty_backup(ward)
    ward.run("merge", ward.pack)
    with open_project(ward.path) as project:
        change_person(project, person(project), person(project, "An"), "安", Role.ANNOTATOR)

    ward.run("merge", ward.pack)

    assert_all_arrived(ward.path, "安")


def test_records_match_although_an_import_in_another_order_renamed_the_other_one(
    cner, project_file, tmp_path
):
    files, pack = [tmp_path / "1.jsonl", tmp_path / "2.jsonl"], tmp_path / "an.cner"
    for file, text in zip(files, ("头痛。", "发热。"), strict=True):
        file.write_text(json.dumps({"id": "note", "text": text}), "utf-8")
        cner("import", project_file, file)
    cner("assign", project_file, "An")
    cner("pack", project_file, pack, "--annotator", "An")
    with working_in(pack) as an:
        finish(an, record_id(an.project, "note"), "Symptom 头痛")
    undo_imports(project_file)
    for file in reversed(files):
        cner("import", project_file, file)

    cner("merge", project_file, pack)

    with open_project(project_file) as project:
        assert list(gold(project).values()) == [None, ["Symptom 头痛"]]


@pytest.mark.parametrize(("patient", "labels"), [("p2", None), ("", ["Symptom 头痛"])])
def test_work_never_goes_to_another_patients_record(cner, project, tmp_path, patient, labels):
    where, pack = project.location.with_password(), tmp_path / "an.cner"
    source = tmp_path / "notes.jsonl"
    source.write_text(json.dumps({"id": "a", "text": "头痛。", "patient": "p1"}), "utf-8")
    cner("import", where, source)
    assign_to(project, "An")
    cner("pack", where, pack, "--annotator", "An")
    with working_in(pack) as an:
        finish(an, record_id(an.project, "a"), "Symptom 头痛")
    undo_imports(where)
    add_records(project, Record("a", "头痛。", patient=patient))

    assert cner("merge", where, pack).status == 0
    assert gold(project) == {"a": labels}


def test_one_action_on_several_records_is_merged_for_each_as_it_returns(ward):
    with working_in(ward.pack) as an, an.operation("bulk") as journal:
        for name in TEXTS:
            sentences.add_flag(
                journal, views(an, record_id(an.project, name))[0].sentence, FlagKind.QUESTION, "？"
            )
    undo_imports(ward.path)

    for name in TEXTS:
        ward.run("import", ward.notes / f"{name}.txt")
        ward.run("merge", ward.pack)

    with open_project(ward.path) as project:
        first = (views(session_of(project), record_id(project, name))[0] for name in TEXTS)
        assert [view.flag(FlagKind.QUESTION).text for view in first] == ["？", "？"]


def test_a_project_with_other_labels_refuses_another_projects_pack(cner, ward):
    other = ward.folder / "other.cner"
    ward.run("init", "--labels", "ehealthkd", project=other)
    ward.run("import", ward.notes, project=other)

    assert "labels that this one lacks: Symptom, Test" in cner("merge", other, ward.pack).err


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege on Windows")
def test_an_open_pack_is_not_replaced_through_a_link(cner, ward):
    link = ward.folder / "link.cner"
    link.symlink_to(ward.pack)

    with WindowLock(ward.pack):
        assert "open in another window" in cner("pack", ward.path, link).err
    ward.run("pack", link)

    assert link.is_symlink()


def test_merging_leaves_a_pack_of_an_earlier_version_untouched(cner, tmp_path):
    release = shutil.copytree(min(RELEASES.iterdir()), tmp_path / "release")
    pack = release / "pack.cner"
    before = pack.read_bytes()

    assert cner("merge", release / "project.cner", pack).status == 0

    assert (pack.read_bytes(), list(release.glob("pack.cner*"))) == (before, [pack])
