"""Measure the expected calibration error of entity confidences on held-out records.

python -m benchmarks.calibration CORPUS/train CORPUS/test --model crf
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from app.formats import ReadOptions, read_corpus
from app.worker.foreground import train_now
from app.workflow.training.evaluation import outcomes
from app.workflow.training.preferences import parse_settings
from benchmarks.projects import project_of
from cner.store.model_file import read_models
from cner_model.calibration import expected_calibration_error
from cner_model.tagger import TrainConfig
from cner_model.text.passages import confirmed_passages


def calibration_errors(records, labels, held_out, config):
    """Train in a new project, and measure the calibration error on `held_out`.

    Returns the entity count and the error before and after calibration, for all the sentences and
    for those that are not in the training records.
    """
    language = config.language
    with TemporaryDirectory() as folder, project_of(folder, records, labels, language) as project:
        print(train_now(project, config))
        tagger = read_models(project).labeller().tagger
    known = {one.text for record in records for one in confirmed_passages(record, language)}
    all_passages = [one for record in held_out for one in confirmed_passages(record, language)]
    errors = {}
    for kind, passages in (
        ("all", all_passages),
        ("new", [p for p in all_passages if p.text not in known]),
    ):
        raw = outcomes(passages, [prediction.entities for prediction in tagger.raw.tag(passages)])
        calibrated = [one._replace(confidence=tagger.calibration(one.confidence)) for one in raw]
        errors[kind] = len(raw), *map(expected_calibration_error, (raw, calibrated))
    return errors


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--language", default="zh")
    parser.add_argument("--model", default="default")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--records", type=int, help="a random sample of the training records")
    options = parser.parse_args()
    gold = ReadOptions(options.language, empty_ann="confirmed")
    train = read_corpus([options.train], gold)
    test = read_corpus([options.test], replace(gold, known_labels=train.labels))
    records = random.Random(0).sample(train.records, options.records or len(train.records))
    config = TrainConfig(options.language, options.model, settings=parse_settings(options.set))
    errors = calibration_errors(records, train.labels, test.records, config)
    for kind, (count, raw, calibrated) in errors.items():
        print(f"{kind} sentences, {count} entities: {raw:.3f} raw, {calibrated:.3f} calibrated")


if __name__ == "__main__":
    main()
