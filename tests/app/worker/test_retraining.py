from dataclasses import replace
from itertools import cycle

import pytest

from app.formats import read_corpus
from app.worker.service import Service
from app.workflow.annotation import sentences
from app.workflow.annotation.label_editing import merge_labels
from app.workflow.jobs.queue import request_retrain
from app.workflow.jobs.status import training_status
from app.workflow.maintenance.purging import purge_records
from app.workflow.models.registry import version_confusions
from app.workflow.training.test_set import freeze_test_set
from benchmarks.calibration import calibration_errors
from cner.store.model_file import read_models
from cner_model.tagger import TrainConfig
from cner_model.text import CnerError, Passage, Record
from tests.loop import (
    LEXICON,
    SYMPTOMS,
    add_training_records,
    prefer,
    queue_of,
    train,
    training_record,
    versions,
    work,
)
from tests.samples import add_records, labelled, person, session_of, shown, views
from tests.teams import assign_to, finish


def test_training_suggests_with_confidence_and_ranks_with_reasons(project):
    add_training_records(project)
    (record,) = add_records(project, "昨夜头痛。今日查房。")
    assert train(project).startswith("Model 1 is ready, trained on 12 sentences. Dev: too little")
    (item,) = views(session_of(project), record)[0].annotations
    assert (item.source, item.model_id) == ("model", versions(project)[0].id)
    assert 0.5 < item.entity.confidence < 1
    assert "头痛" in str(queue_of(project).take().reason)


def test_a_sentence_confirmed_without_entities_is_a_negative_and_an_open_one_is_not(
    file_project, runs
):
    (record,) = add_records(file_project, "今日查房。昨夜头痛。")
    session = session_of(file_project)
    sentences.confirm(session, views(session, record)[:1], seconds=3.5)
    train(file_project)
    assert runs[0].train_data.train == [Passage("今日查房。")]
    assert runs[0].train_data.unlabelled == ["昨夜头痛。"]
    assert versions(file_project)[0].trained_on == (1, 5, 0, 3.5)


def test_overlapping_discontiguous_and_crossing_entities_are_trained_on(file_project, runs):
    marks = ("Symptom", (0, 1), (3, 7)), ("Symptom", (2, 7)), ("Symptom", (8, 10), (11, 13))
    add_records(file_project, labelled("r", "左、右下肢水肿。皮肤；苍白。", *marks))
    train(file_project)
    assert [[one.surface(p.text) for one in p.entities] for p in runs[0].train_data.train] == [
        ["左…下肢水肿", "右下肢水肿"],
        ["皮肤…苍白"],
    ]


def test_held_out_text_is_scored_and_never_reaches_training(project, runs):
    add_training_records(project)
    add_training_records(project, 6, split="dev")
    (test, *_) = add_records(
        project,
        training_record("test", "头痛", "心悸", split="test"),
        *(
            Record(f"open {split}", f"{split}句。", split=split)
            for split in ("train", "dev", "test")
        ),
    )
    assert "Dev: F1 100.0 (95% interval 100.0 to 100.0; 36 entities" in train(project)
    train_data, (version,) = runs[0].train_data, versions(project)
    assert {passage.text[:5] for passage in train_data.train} == {"train"}
    assert (train_data.unlabelled, train_data.dev) == (["train句。"], ())
    assert version.evaluations["test"].overall.recall == 0.5
    (missed,) = version_confusions(project, version.id, "test")
    assert (missed.record_id, missed.sentence, missed.predicted) == (test, (8, 16), None)
    assert missed.gold == ("Symptom", ((13, 15),))


def test_disputes_and_half_done_double_labelling_are_left_out(file_project, runs):
    disputed, half_done = add_records(file_project, "昨夜头痛。", "今晨发热。")
    assign_to(file_project, "Li", "Wang", double=1)
    add_training_records(file_project, 1)
    for record in disputed, half_done:
        finish(session_of(file_project, "Li"), record)
    finish(session_of(file_project, "Wang"), disputed, "Symptom 头痛")
    assert train(file_project).endswith("1 disputed sentences.")
    assert len(runs[0].train_data.train) == 6


def test_nothing_to_train_on_is_refused(file_project):
    add_training_records(file_project, split="test")
    with pytest.raises(CnerError, match="nothing to train on"):
        train(file_project)
    assert training_status(file_project).active is None


def test_a_retrain_continues_from_the_last_model_with_its_cache(project, runs):
    add_training_records(project)
    train(project)
    add_records(project, training_record("more", "心悸"))
    train(project)
    assert [(run.previous is not None, run.cached) for run in runs] == [
        (False, None),
        (True, b"run 0"),
    ]
    assert [one.continued for one in versions(project)] == [False, True]


def test_another_config_or_a_request_starts_afresh_and_keeps_the_cache(file_project, runs):
    add_training_records(file_project)
    train(file_project, replace(LEXICON, seed=1))
    train(file_project)
    prefer(file_project)
    request_retrain(file_project, afresh=True)
    Service(file_project).step()
    assert [(run.previous, run.cached) for run in runs[1:]] == [(None, b"run 0"), (None, b"run 1")]


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda project: freeze_test_set(project, person(project).id, 1),
        lambda project: purge_records(project, person(project).id, ["seen"]),
    ],
    ids=["held out", "purged"],
)
def test_it_starts_afresh_once_text_that_it_has_seen_is_withdrawn(file_project, runs, withdraw):
    add_training_records(file_project)
    add_records(file_project, Record("seen", "昨夜头痛。"))
    train(file_project)
    withdraw(file_project)
    train(file_project)
    train(file_project)
    assert (runs[1].previous, runs[1].cached, runs[1].train_data.unlabelled) == (None, None, [])
    assert runs[2].previous is not None


def mislead(project):
    wrong = (training_record(f"wrong{number}", *SYMPTOMS, label="Test") for number in range(5))
    add_records(project, *wrong)


def test_a_clearly_worse_model_is_kept_but_not_used(file_project):
    add_training_records(file_project)
    add_training_records(file_project, 6, split="dev")
    train(file_project)
    mislead(file_project)
    assert "clearly worse on the same dev sentences (F1 0.0 against 100.0)" in train(file_project)
    assert [(one.promoted, one.kept) for one in versions(file_project)] == [
        (True, True),
        (False, True),
    ]
    assert training_status(file_project).model.number == 1


def test_the_test_set_does_not_affect_which_model_is_used(file_project):
    add_training_records(file_project)
    add_training_records(file_project, 6, split="test")
    train(file_project)
    mislead(file_project)
    train(file_project)
    assert training_status(file_project).model.evaluations["test"].overall.f1 == 0


def test_a_model_follows_labels_that_were_merged_since(file_project):
    add_training_records(file_project)
    add_training_records(file_project, 6, split="dev")
    (record,) = add_records(file_project, "昨夜头痛。")
    train(file_project)
    merge_labels(session_of(file_project), "Symptom", "Disease")
    assert shown(session_of(file_project), record) == ["Disease 头痛?"]
    assert (
        read_models(file_project).labeller().tagger.tag([Passage("头痛")])[0].entities[0].label
        == "Disease"
    )
    assert list(versions(file_project)[0].evaluations["dev"].scores.strict.by_label) == ["Disease"]
    mislead(file_project)
    assert "against 100.0" in train(file_project)


def test_confidence_is_calibrated_on_dev(file_project):
    add_training_records(file_project, 20)
    denied = (labelled(f"d{number}", f"{number}无头痛。", split="dev") for number in range(40))
    (record, *_) = add_records(file_project, "昨夜头痛。", *denied)
    train(file_project)
    (item,) = views(session_of(file_project), record)[0].annotations
    assert (
        read_models(file_project)
        .labeller()
        .tagger.raw.tag([Passage("头痛")])[0]
        .entities[0]
        .confidence
        > 0.9
    )
    assert item.entity.confidence < 0.4


def test_calibration_error_on_held_out_clinical_records_is_small(corpora):
    corpus = read_corpus([corpora / "ccks2017" / "train"])
    splits = cycle(("train", "dev"))
    records = [replace(one, split=next(splits)) for one in corpus.records[::11]]
    config = TrainConfig(model="crf", settings={"clusters": "0"})
    _, raw, calibrated = calibration_errors(records, corpus.labels, corpus.records[5::11], config)[
        "new"
    ]
    assert calibrated <= min(raw, 0.05)


def test_the_sentence_on_screen_does_not_change_when_a_model_arrives(file_project):
    add_training_records(file_project)
    (record,) = add_records(file_project, "昨夜头痛。")
    session = session_of(file_project)
    session.focus(views(session, record)[0].sentence)
    before = views(session, record)
    train(file_project)
    assert views(session, record) == before
    session.focus(None)
    assert views(session, record) != before


def test_the_default_network_is_stored_loaded_and_continued(file_project):
    config = TrainConfig(settings={"epochs": "1", "pretrain": "false"})
    add_training_records(file_project)
    (record,) = add_records(file_project, "昨夜头痛。𬌗面磨损。")
    train(file_project, config)
    work(session_of(file_project), 1)
    train(file_project, config)
    assert versions(file_project)[1].continued
    assert [len(view.entropy) for view in views(session_of(file_project), record)] == [5, 5]
