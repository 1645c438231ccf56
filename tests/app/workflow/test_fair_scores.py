"""No score is measured on labels that a suggestion or a bulk edit had a part in."""

import json
from dataclasses import replace

import pytest
from sqlalchemy import select

from app.workflow.annotation import entities, sentences
from app.workflow.annotation.hit_actions import label_hits
from app.workflow.annotation.search import SearchQuery, search
from app.workflow.core.splits import refresh_splits
from app.workflow.maintenance.checking import check_project
from app.workflow.reports.dashboard_data import read_model_figures, read_review
from app.workflow.team.agreement import agreement
from app.workflow.training.test_set import freeze_test_set, frozen_records, release_test_records
from cner_model.text import Entity, Record
from db.tables.corpus import dictionary, records
from db.tables.team import assignments
from db.tables.training import scores
from tests.loop import (
    SYMPTOMS,
    add_training_records,
    open_records,
    queue_of,
    set_queue,
    train,
    training_record,
    versions,
    work,
)
from tests.samples import add_records, annotation_on, labelled, person, session_of, shown, views
from tests.teams import add_entity, assign_to, finish, gold, working_in

# A repeat of a taught sentence, a word that the model knows, a dictionary term, and a cue.
TEXT = "train0有头痛。昨夜发热。患哮喘。无耳鸣。"


def label_everywhere(session, words, label="Disease"):
    label_hits(
        session, [hit for batch in search(session, SearchQuery(words)) for hit in batch], label
    )


def move_to(project, split, ids):
    """Leaves assisted work in place, as projects of the first release hold it."""
    with project.write() as connection:
        connection.execute(records.update().where(records.c.id.in_(ids)).values(split=split))
        refresh_splits(connection)


@pytest.fixture
def helpful(file_project):
    """A project with a model and a dictionary."""
    add_training_records(file_project)
    with file_project.write() as connection:
        connection.execute(dictionary.insert().values(id="1", term="哮喘", label_id="Disease"))
    train(file_project)
    return file_project


@pytest.mark.parametrize("kind", ["dev", "test", "double", "double, not marked blind"])
def test_sentences_that_give_a_figure_get_no_help(helpful, kind):
    split = kind if kind in ("dev", "test") else "train"
    offered = (Entity.at("Test", (10, 12)),)
    (record,) = add_records(helpful, Record("r", TEXT, offered, model_labelled=True, split=split))
    if split == "train":
        assign_to(helpful, "An", "Bo", double=1)
    if "," in kind:
        with helpful.write() as connection:
            connection.execute(assignments.update().values(blind=False))
    train(helpful)
    an = session_of(helpful, "An")
    label_everywhere(an, "哮喘")
    add_entity(an, record, "Symptom", "耳鸣")

    assert shown(an, record) == ["Symptom 耳鸣"]
    assert annotation_on(an, record, "耳鸣").proposed == {}
    assert not any(view.entropy for view in views(an, record))


def test_a_pack_is_blind_where_the_project_is(helpful, cner, tmp_path):
    ids = add_records(helpful, *open_records(60, 2, split=None))
    assign_to(helpful, "An", "Bo", records=1, double=1)
    lead = session_of(helpful)
    dev = next(one for one in ids[1:] if views(lead, one)[0].sentence.split == "dev")
    assign_to(helpful, "An", matching=lead.outline(dev).record.name, records=1)
    cner("pack", helpful.location.path, tmp_path / "an.cner", "--annotator", "An")

    with working_in(tmp_path / "an.cner") as an:
        first = views(an, dev)[0].sentence
        sentences.split_sentence(an, first, first.span.start + 2)
        assert all(view.blind for record in (ids[0], dev) for view in views(an, record))


@pytest.mark.parametrize("split", ["dev", "test"])
def test_accepted_suggestions_give_no_score_and_imported_gold_does(helpful, split):
    ids = add_records(helpful, *open_records(6, 6))
    train(helpful)
    work(session_of(helpful), 36)
    move_to(helpful, split, ids)

    train(helpful)
    version = versions(helpful)[-1]
    assert str(version.evaluations[split].summary) == (
        "too little to tell (0 entities in 0 sentences; "
        "sentences left out because suggestions were shown: 36)"
    )
    assert version.calibration == (1.0, 0.0)

    add_training_records(helpful, 6, split=split)
    train(helpful)
    assert versions(helpful)[-1].evaluations[split].sentences == 36


def test_a_stored_score_that_counted_assisted_sentences_is_not_shown(helpful):
    add_training_records(helpful, 6, split="dev")
    add_training_records(helpful, 6, split="test")
    ids = add_records(helpful, *open_records(1))
    work(session_of(helpful), 1)
    move_to(helpful, "dev", ids)
    train(helpful)
    with helpful.write() as connection:
        for row in connection.execute(select(scores)).all():
            older = {key: value for key, value in row.figures.items() if key != "assisted"}
            this = (scores.c.model_id == row.model_id) & (scores.c.split == row.split)
            connection.execute(scores.update().where(this).values(figures=older))

    models = read_model_figures(helpful)

    assert (models.curve("dev"), len(models.curve("test"))) == ([], 1)
    assert "too little to tell" in str(models.scorecards["dev"].evaluation.summary)


def test_a_sentence_that_was_labelled_in_bulk_gives_no_score(helpful):
    (record,) = add_records(helpful, "患哮喘。今日查房。")
    lead = session_of(helpful)
    label_everywhere(lead, "哮喘")
    move_to(helpful, "dev", [record])
    finish(lead, record)
    train(helpful)
    assert versions(helpful)[-1].evaluations["dev"].sentences == 1


def test_the_review_list_has_no_dev_sentence(file_project):
    add_training_records(file_project, 6)
    add_records(file_project, labelled("odd", "今晨有头痛。", split="dev"))
    assert read_review(file_project, person(file_project)).likely_errors == []


def test_agreement_has_no_headline_from_assisted_work(helpful, cner):
    (record,) = add_records(helpful, TEXT)
    sessions = [session_of(helpful, name) for name in ("An", "Bo")]
    for session, seen in [(one, views(one, record)) for one in sessions]:
        sentences.confirm(session, seen)

    (pair,) = json.loads(cner("agreement", helpful.location.path, "--json").out)["pairs"]

    assert (pair["sentences"], pair["strict_f1"], pair["kappa"]) == (0, None, None)
    assert pair["assisted"]["kappa"] == 1
    assert "Too little is left" in cner("agreement", helpful.location.path).out


def test_double_labelling_counts_without_any_option(helpful):
    (record,) = add_records(helpful, TEXT)
    assign_to(helpful, "An", "Bo", double=1)
    for name, words in (("An", "头痛"), ("Bo", "发热")):
        session = session_of(helpful, name)
        add_entity(session, record, "Symptom", words)
        sentences.confirm(session, views(session, record))
    assert agreement(helpful)[0].together.overall.strict_f1 == 0


@pytest.fixture
def diabetics(file_project):
    """The ids of the 40 of 120 records that mention diabetes, which is labelled in bulk."""
    texts = (f"第{n}例患{'高血压' if n % 3 else '糖尿病'}。" for n in range(120))
    ids = add_records(file_project, *(Record(str(n), text) for n, text in enumerate(texts)))
    label_everywhere(session_of(file_project), "糖尿病")
    return set(ids[::3])


def test_bulk_labelling_neither_biases_the_test_set_nor_shows_in_it(file_project, diabetics):
    lead = session_of(file_project)
    before = {record for record in diabetics if shown(lead, record)}
    freeze_test_set(file_project, lead.annotator.id, 45)
    with file_project.read() as connection:
        frozen = frozen_records(connection)

    assert 10 <= len(diabetics.intersection(frozen)) <= 20
    assert not any(shown(lead, record) for record in frozen)
    release_test_records(file_project, lead.annotator.id, frozen)
    assert {record for record in diabetics if shown(lead, record)} == before


def test_bulk_labelling_does_not_bias_the_records_for_two(file_project, diabetics):
    shares = assign_to(file_project, "An", "Bo", double=0.375).shares
    doubled = {share.record_id for share in shares if share.blind}
    assert 10 <= len(diabetics & doubled) <= 20


def test_assisted_work_in_a_new_test_record_is_kept_until_it_is_done_again_blind(project):
    add_training_records(project)
    (record,) = add_records(project, Record("r", "昨夜头痛。今晨发热。"))
    lead = session_of(project)
    sentences.confirm(lead, views(lead, record)[:1])
    finish(lead, record, "Symptom 发热")
    lead.hide_suggestions = False

    freeze_test_set(project, lead.annotator.id, 1)

    assert gold(project)["r"] == ["Symptom 头痛", "Symptom 发热"]
    assert shown(lead, record) == ["Symptom 发热"]
    assert len(lead.outline(record).confirmed) == 1
    assert [one.text for one in queue_of(project).upcoming(9)] == ["昨夜头痛。"]
    train(project)
    assert versions(project)[-1].evaluations["test"].sentences == 1
    assert versions(project)[-1].trained_on.sentences == 2 * len(SYMPTOMS)

    entities.create(lead, record, "Symptom", [(1, 4)])
    work(lead, 1)
    assert gold(project)["r"] == ["Symptom 夜头痛", "Symptom 发热"]
    train(project)
    assert versions(project)[-1].evaluations["test"].sentences == 2
    assert not check_project(project)


def test_sentences_that_join_a_larger_dev_set_are_labelled_again_and_none_is_lost(file_project):
    add_training_records(file_project)
    set_queue(file_project, dev_share=0)
    add_records(file_project, *open_records(30, split=None))
    lead = session_of(file_project)
    work(lead, 30)
    before = gold(file_project)

    set_queue(file_project, dev_share=0.5)

    assert gold(file_project) == before
    again = work(lead, 30)
    assert {one.sentence.split for one in again} == {"dev"}
    train(file_project)
    on_dev = versions(file_project)[-1].evaluations["dev"]
    assert (on_dev.sentences, on_dev.assisted) == (len(again), 0)


def test_releasing_a_test_record_brings_its_earlier_labels_back(file_project):
    add_training_records(file_project)
    (record,) = add_records(file_project, Record("r", "昨夜头痛。"))
    lead = session_of(file_project)
    work(lead, 1)
    freeze_test_set(file_project, lead.annotator.id, 1)
    release_test_records(file_project, lead.annotator.id, [record])
    assert (shown(lead, record), queue_of(file_project).take()) == (["Symptom 头痛"], None)


def test_a_test_patients_later_record_is_not_trained_on(project):
    add_records(project, Record("first", "头痛。", patient="7"))
    freeze_test_set(project, person(project).id, 1)
    (later,) = add_records(
        project, replace(training_record("later", "头痛", split=None), patient="7")
    )
    assert views(session_of(project), later)[0].sentence.split == "test"
