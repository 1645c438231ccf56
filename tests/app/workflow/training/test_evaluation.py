import json
import random

import pytest

from app.workflow.models.confusions import confusions_from, confusions_to_bytes, find_confusions
from app.workflow.models.scores import Evaluation, HeldOut
from app.workflow.training.calibration_fit import fit_calibration
from app.workflow.training.evaluation import evaluate, is_clearly_worse
from cner_model.calibration import Calibration, Outcome, expected_calibration_error
from cner_model.text import Entity, Passage

HEADACHE = Entity.at("Symptom", (0, 2))


def held_out(count, per_group=1):
    return [HeldOut(Passage("头痛。", (HEADACHE,)), at // per_group) for at in range(count)]


def finding(count, is_found):
    return [[HEADACHE] if is_found(at) else [] for at in range(count)]


def test_a_few_entities_are_too_little_to_tell():
    evaluation = evaluate(held_out(12), finding(12, bool))
    assert evaluation.interval is None
    assert str(evaluation.summary) == "too little to tell (12 entities in 12 sentences)"


def test_a_score_comes_with_its_interval_and_size_and_survives_storage():
    evaluation = evaluate(held_out(100), finding(100, lambda at: at % 5))
    assert str(evaluation.summary).startswith("F1 88.9 (95% interval 8")
    assert str(evaluation.summary).endswith("; 100 entities in 100 sentences)")
    assert evaluation.label_intervals == {"Symptom": evaluation.interval}
    assert evaluation.contiguous_interval == evaluation.interval
    assert evaluation.discontiguous_interval is None
    assert Evaluation.from_json(json.loads(json.dumps(evaluation.as_json()))) == evaluation


def test_the_interval_holds_the_true_score_about_95_times_in_100():
    chance, true_f1 = random.Random(0), 2 * 0.7 / 1.7
    samples = (finding(60, lambda _: chance.random() < 0.7) for _ in range(60))
    intervals = [evaluate(held_out(60), sample).interval for sample in samples]
    assert sum(low <= true_f1 <= high for low, high in intervals) >= 53
    assert max(high - low for low, high in intervals) < 0.25


def test_errors_that_go_together_in_records_widen_the_interval():
    found = finding(200, lambda at: at >= 60)
    apart, together = (evaluate(held_out(200, size), found).interval for size in (1, 10))
    assert together[1] - together[0] > 2 * (apart[1] - apart[0])


@pytest.mark.parametrize(
    ("count", "new_misses", "old_misses", "expected"),
    [
        (100, range(30), range(10), True),
        (100, range(12), range(10), False),
        (100, range(10), range(30), False),
        (100, range(14), range(90, 100), False),
        # Paired, a small loss on the same sentences is clear, although the intervals overlap.
        (100, range(37), range(30), True),
        (1000, range(10), (), False),
        (20, range(20), (), False),
    ],
)
def test_only_a_large_and_significant_loss_is_clearly_worse(
    count, new_misses, old_misses, expected
):
    new = finding(count, lambda at: at not in new_misses)
    old = finding(count, lambda at: at not in old_misses)
    assert is_clearly_worse(held_out(count), new, old) == expected


def test_calibration_corrects_overconfidence_on_unseen_entities():
    chance = random.Random(0)

    def overconfident(count):
        truths = [chance.uniform(0.3, 0.98) for _ in range(count)]
        return [Outcome(Calibration(2.5, 1)(truth), chance.random() < truth) for truth in truths]

    calibration, fresh = fit_calibration(overconfident(1000)), overconfident(4000)
    calibrated = [Outcome(calibration(confidence), right) for confidence, right in fresh]
    assert expected_calibration_error(fresh) > 0.15
    assert expected_calibration_error(calibrated) < 0.03


def test_a_few_entities_change_confidence_little_and_never_reverse_it():
    assert fit_calibration([])(0.8) == pytest.approx(0.8)
    assert 0.5 < fit_calibration([Outcome(0.8, True)] * 3)(0.8) < 0.97
    contrary = fit_calibration([Outcome(1.0, False), Outcome(0.0, True)] * 50)
    assert 0 < contrary(0.1) < contrary(0.9) < 1


def test_calibration_error_is_the_weighted_gap_between_confidence_and_accuracy():
    outcomes = [Outcome(0.95, True)] * 3 + [Outcome(0.95, False), Outcome(0.25, True)]
    assert expected_calibration_error(outcomes) == pytest.approx(0.8 * 0.2 + 0.2 * 0.75)


def test_confusions_pair_wrong_labels_and_boundaries_and_count_from_the_record():
    gold = [("Symptom", (0, 2)), ("Disease", (3, 5)), ("Test", (6, 9)), ("Symptom", (10, 12))]
    guessed = [("Symptom", (0, 2)), ("Symptom", (3, 5)), ("Test", (6, 8)), ("Test", (13, 15))]
    passage = Passage("头痛，肺炎，血常规，发热，今日", tuple(Entity.at(*one) for one in gold))
    found = find_confusions([HeldOut(passage, 0, "r", 100)], [[Entity.at(*e) for e in guessed]])
    assert [(one.gold, one.predicted) for one in found] == [
        (("Disease", ((103, 105),)), ("Symptom", ((103, 105),))),
        (("Test", ((106, 109),)), ("Test", ((106, 108),))),
        (("Symptom", ((110, 112),)), None),
        (None, ("Test", ((113, 115),))),
    ]
    assert {one.sentence for one in found} == {(100, 115)}
    assert confusions_from(confusions_to_bytes(found)) == found
