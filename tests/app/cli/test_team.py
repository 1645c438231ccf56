import json
import re
import shutil
from collections import Counter

import pytest
from sqlalchemy import func, select

from app.formats import ReadOptions, read_corpus
from app.workflow.annotation import sentences
from app.workflow.annotation.browse import has_record
from app.workflow.annotation.label_editing import merge_labels
from app.workflow.core.rows import FlagKind
from app.workflow.models.registry import current_version
from app.workflow.queue.serving import Queue
from app.workflow.team.adjudication import adjudicate
from app.workflow.team.disputes import find_disputes
from app.workflow.team.ruling import Ruling
from cner_model.text import Record
from db.tables.history import events
from tests.postgres import on_sqlite_alone
from tests.samples import add_records, labelled, person, session_of, views
from tests.teams import finish, working_in

NAMES = ("An", "Bo", "Cy")


def label_the_queue(pack, name):
    """Everyone calls 肺炎 a Disease while that label lasts; Cy leaves the head off 皮肤…苍白."""
    with working_in(pack) as session:
        queue, labels = (
            Queue(session.project, session.annotator),
            {one.id for one in session.labels},
        )
        while item := queue.take():
            pale = "Symptom 苍白" if name == "Cy" else "Symptom 皮肤…苍白"
            illness = "Disease 肺炎" if "Disease" in labels else "Symptom 肺炎"
            finish(session, item.sentence.record_id, "Symptom 皮肤粗糙", pale, illness)
        with session.project.read() as connection:
            return current_version(connection)


@on_sqlite_alone
def test_three_annotators_go_from_assignment_through_packs_to_a_gold_corpus(
    cner, project, tmp_path
):
    where, lead = project.location.with_password(), session_of(project)
    packs = {name: tmp_path / f"{name}.cner" for name in NAMES}
    texts = {f"r{n:02}": f"第{n}天皮肤粗糙、苍白。诊断肺炎。" for n in range(12)}
    ids = add_records(project, *(Record(name, text, split="train") for name, text in texts.items()))

    def succeed(*arguments):
        result = cner(arguments[0], where, *arguments[1:])
        assert result.status == 0, result.err
        return result.out

    def hand_out(*options, to=NAMES):
        succeed("assign", *to, *options)
        for name in to:
            succeed("pack", packs[name], "--annotator", name)

    # Round 1: a blind pilot, in which everything is labelled twice.
    hand_out("--records", 3, "--double", 1, "--blind")
    for name in NAMES:
        assert label_the_queue(packs[name], name) is None
    with working_in(packs["An"]) as an:
        asked = next(one for one in ids if has_record(an, one))
        sentences.flag(an, views(an, asked)[1].sentence, "肺炎算症状吗？")
    assert "New questions: 1" in succeed("merge", *packs.values())
    old_copy = shutil.copy(packs["Bo"], tmp_path / "old.cner")
    pairs = json.loads(succeed("agreement", "--json"))["pairs"]
    assert [(one["a"], one["b"], one["strict_f1"], one["assisted"]) for one in pairs] == [
        ("An", "Bo", 1.0, None),
        ("An", "Cy", pytest.approx(2 / 3), None),
        ("Bo", "Cy", pytest.approx(2 / 3), None),
    ]

    # Round 2: with an answer and a model. Cy's pack does not come back.
    sentences.answer(lead, views(lead, asked)[1].flag(FlagKind.QUESTION).id, "以后都算。")
    succeed("train", "--model", "lexicon")
    hand_out("--records", 6, "--double", 0.5)
    assert all(label_the_queue(packs[name], name) is None for name in ("An", "Bo"))
    with working_in(packs["An"]) as an:
        assert views(an, asked)[1].flag(FlagKind.QUESTION).answer == "以后都算。"
    succeed("merge", packs["Bo"], packs["An"])

    # Round 3: two labels become one, which Cy's stale pack does not know.
    merge_labels(lead, "Disease", "Symptom")
    hand_out(to=("An", "Bo"))
    for name in NAMES:
        label_the_queue(packs[name], name)
    assert "Conflict" not in succeed("merge", packs["Cy"], old_copy, packs["An"], packs["Bo"])
    assert succeed("merge", *packs.values()).count("Sentences changed: 0") == 3

    disputes = find_disputes(project)
    assert len(disputes) == 4
    early = cner("export", where, tmp_path / "early", "--format", "brat")
    assert re.search(r"open dispute.*\b4\b", early.out + early.err)
    for dispute in disputes:
        ruling = Ruling.of(dispute).choosing(0, [0])
        assert not ruling.undecided
        adjudicate(project, person(project), dispute, ruling.entities)
    succeed("export", tmp_path / "gold", "--format", "brat")

    exported = read_corpus([tmp_path / "gold"], ReadOptions()).records
    assert {record.name: record.text for record in exported} == texts
    assert all(record.wholly_confirmed for record in exported)
    readings = Counter(
        tuple(f"{one.label} {one.surface(record.text)}" for one in record.entities)
        for record in exported
    )
    # Cy labelled one record alone.
    assert readings == {
        ("Symptom 皮肤粗糙", "Symptom 皮肤…苍白", "Symptom 肺炎"): 11,
        ("Symptom 皮肤粗糙", "Symptom 苍白", "Symptom 肺炎"): 1,
    }
    with project.read() as connection:
        assert connection.scalar(select(func.sum(events.c.active_seconds))) == 4.0 * (12 + 6)
    assert cner("check", where).status == 0


def test_agreement_compares_two_people_s_imported_files(cner, project_file, tmp_path):
    for name, second in (("An", "0 5;17 26\tdolor abdominal"), ("Bo", "17 26\tabdominal")):
        folder = tmp_path / name
        folder.mkdir()
        (folder / "a.txt").write_text("dolor torácico y abdominal", "utf-8")
        ann = f"T1\tSymptom 0 14\tdolor torácico\nT2\tSymptom {second}\n"
        (folder / "a.ann").write_text(ann, "utf-8")
        cner("import", project_file, folder, "--annotator", name)

    (pair,) = json.loads(cner("agreement", project_file, "--json").out)["pairs"]

    assert (pair["a"], pair["b"], pair["strict_f1"], pair["relaxed_f1"]) == ("An", "Bo", 0.5, 1.0)
    assert pair["labels"]["Symptom"]["strict_f1"] == pair["imported"]["strict_f1"] == 0.5
    table = cner("agreement", project_file).out.splitlines()
    assert table[2].split() == ["All", "1", "2/2", "0.500", "1.000", "1.000", "-"]


def test_one_person_alone_has_no_pairs(cner, project_file):
    assert json.loads(cner("agreement", project_file, "--json").out) == {"pairs": []}
    assert "two people" in cner("agreement", project_file).out


def test_a_refused_assignment_adds_nobody(cner, project_file, file_project, tmp_path):
    add_records(file_project, labelled("done", "头痛。"))

    assert cner("assign", project_file, "An").status == 1
    assert cner("assign", project_file, "An", "--double", 20).status == 2
    assert (
        "Choose one of: lead."
        in cner("pack", project_file, tmp_path / "a", "--annotator", "An").err
    )
    assert "whose pack" in cner("pack", project_file, tmp_path / "a.cner").err
    assert "is a folder" in cner("pack", project_file, ".", "--annotator", "lead").err
    assert "no pack at" in cner("merge", project_file, tmp_path / "a.cner").err


def test_copy_shows_no_password(cner, project_file, bare_url, postgres):
    result = cner("copy", project_file, bare_url)

    assert result.status == cner("status", bare_url).status == 0
    assert postgres.password not in result.out + result.err
