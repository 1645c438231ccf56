from dataclasses import replace

import pytest

from app.worker.jobs import find_label_errors
from app.worker.jobs.find_label_errors import find_disagreements
from app.workflow.annotation import entities
from app.workflow.review.inconsistencies import Evidence
from cner_model.text import Cancelled
from tests.lead_samples import rare_visits, relabelled, review_of, visit, visits
from tests.samples import add_records, annotation_on, session_of


@pytest.fixture
def taught(monkeypatch):
    """The texts that each fold's model was trained on."""
    texts, train = [], find_label_errors.train_tagger

    def watched(config, train_data, progress):
        texts.append({passage.text for passage in train_data.train})
        return train(config, train_data, progress=progress)

    monkeypatch.setattr(find_label_errors, "train_tagger", watched)
    return texts


def test_a_mistake_that_only_context_shows_is_listed_until_it_is_corrected(project):
    wrong = relabelled(visit(99, symptom="耳鸣"), "Disease")
    *_, record = add_records(project, *rare_visits(30), wrong)
    assert review_of(project).likely_errors == []
    find_disagreements(project)
    listed = review_of(project)
    (likely_error,) = listed.likely_errors
    assert (likely_error.copies[0].text, likely_error.evidence) == (wrong.text, {Evidence.MODEL})
    assert [one.label for one in likely_error.difference.expected] == ["Symptom"]
    assert listed.check.is_current
    lead = session_of(project)
    entities.relabel(lead, [annotation_on(lead, record, "耳鸣")], "Symptom")
    mended = review_of(project)
    assert (mended.likely_errors, mended.check.is_current) == ([], False)


def test_no_fold_trains_on_held_out_text_and_unchanged_labels_are_not_checked_again(
    file_project, taught
):
    train = visits(25)
    add_records(file_project, *train, *visits(5, "dev", first=50), *visits(5, "test", first=60))
    find_disagreements(file_project)
    find_disagreements(file_project)
    assert len(taught) == find_label_errors.FOLDS
    assert set().union(*taught) == {record.text for record in train}
    assert all(sum(one.text not in fold for fold in taught) == 1 for one in train)


def test_too_few_sentences_train_nothing(file_project, taught):
    add_records(file_project, *visits(5))
    find_disagreements(file_project)
    assert (taught, review_of(file_project).check.is_possible) == ([], False)


def test_sentences_without_any_entity_can_be_checked(file_project):
    add_records(file_project, *(replace(record, entities=()) for record in visits(25)))
    find_disagreements(file_project)
    listed = review_of(file_project)
    assert (listed.likely_errors, listed.check.is_current) == ([], True)


def test_a_cancelled_check_stores_nothing(file_project):
    def cancel_in_the_second_fold(stage, done, total):
        if stage.values.get("part") == 2:
            raise Cancelled

    add_records(file_project, *visits(25))
    with pytest.raises(Cancelled):
        find_disagreements(file_project, cancel_in_the_second_fold)
    assert review_of(file_project).check.at == 0
