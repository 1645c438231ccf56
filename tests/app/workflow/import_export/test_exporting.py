from collections import Counter
from dataclasses import replace

import pytest

from app.formats import WriteOptions
from app.workflow.annotation import entities
from app.workflow.core.journal import operation
from app.workflow.core.people import Role, ensure_annotator
from app.workflow.import_export.deidentify import Privacy
from app.workflow.import_export.exporting import ExportRequest, ExportSelection, export_records
from app.workflow.import_export.splitting import SplitMember, SplitPlan, draw_split
from cner_model.text import CnerError, Entity, Fragment, Link, Record
from tests.corpus_files import confirmed_text, losses, read, surfaces
from tests.samples import add_records, annotation_on, labelled, session_of

HEADACHE = labelled("a", "头痛。发热。", ("Symptom", (0, 2)))


@pytest.fixture
def export(project, tmp_path):
    def run(name="brat", **request):
        options = WriteOptions(name, overwrite=True)
        written = export_records(project, ExportRequest(tmp_path / "out", options, **request))
        return written, read(written.out).records

    return run


def test_only_confirmed_work_is_exported_unless_all_is_asked(project, export):
    partly = replace(HEADACHE, confirmed=(Fragment(0, 3),))
    suggested = Record("b", "咳嗽。", (Entity.at("Symptom", (0, 2)),), model_labelled=True)
    record_id, _ = add_records(project, partly, suggested)
    entities.create(session_of(project), record_id, "Symptom", [(3, 5)])
    _, (record,) = export()
    assert (surfaces(record), confirmed_text(record)) == (["Symptom 头痛"], ["头痛。"])
    _, everything = export(choice=ExportSelection(everything=True))
    assert list(map(surfaces, everything)) == [["Symptom 头痛", "Symptom 发热"], []]
    assert list(map(confirmed_text, everything)) == [["头痛。"], []]


def test_records_are_chosen_by_name_and_split(project, export):
    add_records(
        project,
        *(
            labelled(name, "查房。", split=split)
            for name, split in [("[1]a", None), ("[1]b", "test"), ("c", "dev")]
        ),
    )
    for choice, names in [
        (ExportSelection(names=("[1]*",)), ["[1]a", "[1]b"]),
        (ExportSelection(split="train"), ["[1]a"]),
    ]:
        assert [record.name for record in export(choice=choice)[1]] == names
    with pytest.raises(CnerError, match="No record fits"):
        export(choice=ExportSelection(names=("d",)))


def test_links_follow_their_entities_and_lost_ones_are_named(project, export):
    three = tuple(Entity("Symptom", (Fragment(at, at + 1),), id=f"T{at}") for at in range(3))
    links = (
        Link("R1", "relation", "With", (("Arg1", "T0"), ("Arg2", "T1"))),
        Link("R2", "relation", "After", (("Arg1", "T1"), ("Arg2", "T2"))),
        Link("#1", "note", "AnnotatorNotes", (("", "R2"),), text="?"),
        Link("*1", "equivalence", "Same", (("", "T0"), ("", "T1"), ("", "T2"))),
    )
    (record_id,) = add_records(
        project, Record("a", "痛痒麻感。", three, (Fragment(0, 5),), links=links)
    )
    session = session_of(project)
    entities.delete(session, [annotation_on(session, record_id, "麻")])
    entities.relabel(session, [annotation_on(session, record_id, "痒")], "Disease")
    written, _ = export()
    assert (written.out / "a.ann").read_text("utf-8").splitlines()[2:] == [
        "R1\tWith Arg1:T1 Arg2:T2",
        "*\tSame T1 T2",
    ]
    # The relation was deleted with its entity, so only the note on it is lost.
    assert list(losses(written).values()) == [["a: AnnotatorNotes", "a: Same 痛, 痒"]]


def test_identifiers_can_be_kept_out(project, export):
    name = Entity("Disease", (Fragment(0, 3),), note="张某某本人")
    record = Record(
        "张某某",
        "张某某头痛。家属李某在场。",
        (name,),
        (Fragment(0, 6),),
        patient="42",
        metadata={"床": "张某某 7"},
    )
    (record_id,) = add_records(project, record)
    entities.create(session_of(project, "王"), record_id, "Disease", [(8, 10)])
    written, (masked,) = export(
        choice=ExportSelection(everything=True),
        privacy=Privacy(rename=True, masked_labels=("疾病",)),
    )
    assert (masked.name, masked.patient, masked.text) == (
        "record-00001",
        "patient-00001",
        "***头痛。家属**在场。",
    )
    assert not [
        path for path in written.out.iterdir() if "某" in path.name + path.read_text("utf-8")
    ]
    assert "Names may remain unmasked in the unconfirmed text of some records" in losses(written)
    _, (bare,) = export(privacy=Privacy(omit_metadata=True))
    assert (bare.patient, bare.metadata) == ("", {})
    with pytest.raises(CnerError, match="no label “Name”"):
        export(privacy=Privacy(masked_labels=("Name",)))


def test_model_labelled_examples_are_not_exported_as_a_persons(project, export):
    with operation(project, session_of(project).annotator.id, "set_up") as journal:
        ensure_annotator(journal.connection, "examples", Role.MODEL)
    add_records(project, HEADACHE, by="examples")
    assert export()[1][0].model_labelled


def test_a_new_split_gives_a_folder_each(project, export):
    add_records(project, *(labelled(f"r{at}", "查房。", patient=f"p{at // 2}") for at in range(8)))
    written, exported = export(new_split=SplitPlan(50, 25, 25))
    assert written.splits == {"train": 4, "dev": 2, "test": 2}
    assert all((written.out / record.split / f"{record.name}.ann").exists() for record in exported)


def test_a_split_is_seeded_proportional_and_keeps_patients_together():
    members = [
        SplitMember(f"r{at}", f"p{at % 170}" if at % 3 else "", "test" if at == 1 else None)
        for at in range(1000)
    ]
    drawn = draw_split(members, SplitPlan(80, 10, 10, seed=1))
    assert (
        drawn
        == draw_split(reversed(members), SplitPlan(8, 1, 1, seed=1))
        != draw_split(members, SplitPlan(80, 10, 10))
    )
    assert Counter(drawn.values()) == pytest.approx({"train": 800, "dev": 100, "test": 100}, abs=4)
    assert len({(one.patient, drawn[one.name]) for one in members if one.patient}) == 170
    assert drawn["r1"] == "test"


@pytest.mark.parametrize("shares", ["80,20", "a,b,c", "0,0,0", "90,20,-10", "nan,1,1"])
def test_bad_shares_are_refused(shares):
    with pytest.raises(CnerError, match="three shares"):
        SplitPlan.parse(shares, 0)
