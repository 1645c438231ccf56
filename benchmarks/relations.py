"""Measure the model of relations on a corpus with `train` and `test` folders, given the entities.

python -m benchmarks.relations CORPUS [--language en] [--dev] [--sizes 30 300]

A size is a number of training sentences. With --dev, the last fifth of the training records is
scored in place of the test set.
"""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from app.formats import ReadOptions, read_corpus
from cner_model.calibration import Outcome, expected_calibration_error
from cner_model.relations.model import RelationModel
from cner_model.relations.training import train_relations
from cner_model.text import RelationType
from cner_model.text.links import relations_of
from cner_model.text.passages import by_sentence
from cner_model.text.records import in_reading_order
from cner_model.text.scoring import Counts
from cner_model.text.spans import merged


def parse_options(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="zh")
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--sizes", type=int, nargs="+", default=[0], help="0 is all sentences")
    return parser.parse_args()


def read_splits(options):
    """Return the training records, the records to score, and the labels."""
    train = read_corpus([options.corpus / "train"], ReadOptions(options.language))
    if options.dev:
        cut = len(train.records) * 4 // 5
        return train.records[:cut], train.records[cut:], train.labels
    test = read_corpus([options.corpus / "test"], ReadOptions(options.language))
    return train.records, test.records, train.labels


def sentences_of(record, language):
    return [
        span for span, _ in by_sentence(record.text, language, in_reading_order(record.entities))
    ]


def confirmed_only_in(records, size, language):
    """Leave confirmed only a random sample of the sentences that have entities."""
    if not size:
        return records
    places = [(n, span) for n, one in enumerate(records) for span in sentences_of(one, language)]
    drawn = random.Random(0).sample(places, min(size, len(places)))
    return [
        replace(records[number], confirmed=merged(span for n, span in drawn if n == number))
        for number in sorted({n for n, _ in drawn})
    ]


def score(model, records, language):
    types = [RelationType(one.type) for one in model.signatures]
    counts, outcomes, seconds = Counts(), [], []
    for record in records:
        gold = {one[:3] for one in relations_of(record)}
        found = model.predict(record.text, record.entities, types, min_confidence=0.05)
        proposed = {one[:3] for one in found if one.confidence >= model.threshold}
        counts += Counts(len(gold & proposed), len(gold), len(proposed))
        outcomes += [Outcome(one.confidence, one[:3] in gold) for one in found]
    asked = [(record, span) for record in records for span in sentences_of(record, language)]
    for record, span in asked[:: 1 + len(asked) // 200]:
        began = time.process_time()
        model.predict(record.text, record.entities, types, span)
        seconds.append(time.process_time() - began)
    median, slow = 1000 * np.quantile(seconds, [0.5, 0.95])
    return (
        f"F1 {100 * counts.f1:.1f} (precision {100 * counts.precision:.1f}, recall "
        f"{100 * counts.recall:.1f}), calibration error "
        f"{expected_calibration_error(outcomes):.3f}, "
        f"{median:.1f} ms a sentence (95% within {slow:.1f})"
    )


def main():
    options = parse_options(__doc__)
    train, test, _ = read_splits(options)
    for size in options.sizes:
        records = confirmed_only_in(train, size, options.language)
        began = time.process_time()
        model = train_relations(records)
        seconds = time.process_time() - began
        result = score(RelationModel.load(model.store()), test, options.language)
        print(f"{size or 'all'} sentences, trained in {seconds:.0f} s: {result}", flush=True)


if __name__ == "__main__":
    main()
