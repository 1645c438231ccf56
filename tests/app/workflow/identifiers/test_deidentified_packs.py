"""A de-identified pack holds no marked value, and its work merges back at the right offsets."""

import shutil

import pytest

from app.workflow.annotation import entities, sentences
from app.workflow.core.gold import gold_records
from app.workflow.core.project import open_project
from app.workflow.files.backups import back_up
from app.workflow.identifiers import marking
from app.workflow.identifiers.deidentifier import SECRET, Deidentification
from app.workflow.identifiers.review import Review
from app.workflow.maintenance.purging import purge_records
from app.workflow.maintenance.restoring import restore
from app.workflow.packs.identifiers import pack_warning
from app.workflow.packs.merge import merge_packs
from app.workflow.packs.write import write_pack
from cner_model.identifiers import Identifier, Kind, Style
from cner_model.text import CnerError, Record
from tests.identifier_samples import listed, values_in
from tests.samples import add_records, annotation_on, person, session_of, views
from tests.teams import add_entity, assign_to, working_in

TEXT = "欧阳𬌗峰于2021年3月5日头痛。电话13912345678，皮肤无黄染、苍白。蓝色摩托旁咳嗽。"
SECRETS = ["欧阳𬌗峰", "2021年3月5日", "13912345678", "ZY00991"]


@pytest.fixture
def record_id(file_project):
    """A checked record, assigned to An, who has begun it and has written the name in a note."""
    record = Record("欧阳𬌗峰-入院", TEXT, patient="ZY00991", metadata={"家属": "欧阳𬌗峰之妻"})
    record_id, _ = add_records(file_project, record, "未核查。")
    lead = person(file_project).id
    marking.accept(file_project, lead, {record_id: [Identifier(0, 4, Kind.NAME)]})
    marking.check(file_project, lead, Review.read(file_project).records[record_id])
    assign_to(file_project, "An")
    session = session_of(file_project, "An")
    add_entity(session, record_id, "Symptom", "头痛")
    entities.set_note(session, annotation_on(session, record_id, "头痛"), "欧阳𬌗峰自述")
    return record_id


def pack_for_an(project, path, style=Style.PLACEHOLDER):
    return write_pack(project, path, person(project, "An"), deidentify=Deidentification(style))


def finish_in(pack, record_id):
    with working_in(pack) as session:
        for words in ("皮肤…苍白", "咳嗽"):
            add_entity(session, record_id, "Symptom", words)
        sentences.confirm(session, views(session, record_id), seconds=4.0)


def work(project):
    record = next(gold_records(project)).record
    return [
        (one.surface(record.text), one.note) for one in record.entities
    ], record.wholly_confirmed


DONE = [("头痛", "欧阳𬌗峰自述"), ("皮肤…苍白", ""), ("咳嗽", "")], True


def test_work_survives_a_refresh_and_merges_back(file_project, record_id, tmp_path):
    pack, lead = tmp_path / "an.cner", person(file_project)
    assert pack_for_an(file_project, pack, Style.INVENTED).records == 1
    finish_in(pack, record_id)
    with working_in(pack) as session:
        record = Review.read(session.project).records[record_id]
        assert record.is_checked
        assert not record.all
        start = record.text.index("蓝色摩托")
        missed = Identifier(start, start + 4, Kind.OTHER)
        marking.mark(session.project, session.annotator.id, record, missed)
    assert pack_warning(file_project, pack, None) is None
    assert write_pack(file_project, pack, None).unmerged == 3
    with file_project.read() as connection:
        assert not values_in(pack, [*SECRETS, SECRET.get(connection)])
    (merged,), _ = merge_packs(file_project, lead, [pack])
    assert not merged.conflicts
    assert work(file_project) == DONE
    assert listed(Review.read(file_project))["欧阳𬌗峰-入院"] == [*SECRETS[:3], "蓝色摩托"]
    write_pack(file_project, pack, None)
    assert not values_in(pack, [*SECRETS, "蓝色摩托"])


def test_the_key_outlasts_a_restore_but_is_in_no_other_copy(project_file, record_id, tmp_path):
    backup, pack = back_up(project_file, "manual"), tmp_path / "an.cner"
    with open_project(project_file) as project:
        pack_for_an(project, pack)
    finish_in(pack, record_id)
    older = shutil.copy(backup, tmp_path / "copy.cner")
    with open_project(older) as copy, pytest.raises(CnerError, match="lacks the key"):
        merge_packs(copy, person(copy), [pack])
    restore(project_file, backup)
    with open_project(project_file) as project:
        merge_packs(project, person(project), [pack])
        assert work(project) == DONE
        with working_in(pack) as session:
            add_entity(session, record_id, "Symptom", "黄染")
        purge_records(project, person(project).id, ["欧阳𬌗峰-入院"])
        assert merge_packs(project, person(project), [pack])[0][0].removed_records == 1


def test_an_ordinary_pack_is_warned_of_and_brings_a_review_back(file_project, record_id, tmp_path):
    pack, an = tmp_path / "an.cner", person(file_project, "An")
    warning = str(pack_warning(file_project, pack, an))
    assert "hold identifiers" in warning
    assert "欧阳𬌗峰" not in warning
    write_pack(file_project, pack, an)
    with working_in(pack) as session:
        first, second = Review.read(session.project).records.values()
        marking.dismiss(session.project, an.id, {first.id: first.marked[1:2]})
        marking.check(session.project, an.id, second)
    merge_packs(file_project, person(file_project), [pack])
    review = Review.read(file_project)
    assert review.checked == 2
    assert listed(review)[first.name] == ["欧阳𬌗峰", "13912345678"]
