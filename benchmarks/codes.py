"""Measure the model of codes on CHIP-CDN, whose diagnoses each have one or more standard terms.

python -m benchmarks.codes CORPUS [--dev] [--sizes 0 50 500]

With --dev, every fifth training diagnosis is scored in place of the test set.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np
import openpyxl

from cner_model.calibration import Outcome, expected_calibration_error
from cner_model.codes.model import CodeModel
from cner_model.codes.terminology import Concept, Terminology
from cner_model.codes.training import train_codes
from cner_model.text import Entity, Fragment, Record
from cner_model.text.scoring import Counts

LABEL = "Diagnosis"


def read_table(corpus):
    workbook = openpyxl.load_workbook(next(corpus.glob("*.xlsx")), read_only=True)
    return [(str(code), str(name)) for code, name, *_ in workbook.active.values]


def read_diagnoses(path):
    """Return each diagnosis with its standard terms, without the quotes that some have."""
    return [
        (one["text"], {name.strip('"') for name in one["normalized_result"].split("##")})
        for one in json.loads(path.read_text(encoding="utf-8"))
    ]


def as_records(diagnoses, terminology):
    """Make a record of each diagnosis. A term that the table lacks is a concept without a code."""
    by_name = {one.name: one for one in sorted(terminology.concepts, key=lambda c: len(c.code))}
    for number, (text, names) in enumerate(diagnoses):
        whole = (Fragment(0, len(text)),)
        concepts = (by_name.get(name, Concept("", name)) for name in sorted(names))
        links = tuple(one.as_link(f"N{n}", "T1") for n, one in enumerate(concepts, 1))
        yield Record(str(number), text, (Entity(LABEL, whole, id="T1"),), whole, links=links)


def score(model, diagnoses, terminology):
    counts, in_five, outcomes, seconds = Counts(), 0, [], []
    model.prepare([terminology])
    for text, names in diagnoses:
        began = time.process_time()
        ranked = model.rank(text, LABEL, [terminology])
        seconds.append(time.process_time() - began)
        proposed = {one.concept.name for one in ranked if one.is_proposed}
        counts += Counts(len(proposed & names), len(names), len(proposed))
        in_five += len(names & {one.concept.name for one in ranked[:5]})
        outcomes += [Outcome(one.confidence, one.concept.name in names) for one in ranked]
    return (
        f"F1 {100 * counts.f1:.1f} (precision {100 * counts.precision:.1f}, recall "
        f"{100 * counts.recall:.1f}), {in_five / counts.gold:.1%} in the first five, calibration "
        f"error {expected_calibration_error(outcomes):.3f}, "
        f"{1000 * np.median(seconds):.1f} ms a term"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--sizes", type=int, nargs="+", default=[None], help="training diagnoses")
    options = parser.parse_args()
    terminology = Terminology("ICD10", read_table(options.corpus))
    train, test = (read_diagnoses(options.corpus / f"{name}.json") for name in ("train", "test"))
    if options.dev:
        train, test = [one for n, one in enumerate(train) if n % 5], train[::5]
    for size in options.sizes:
        began = time.process_time()
        model = train_codes(as_records(train[:size], terminology), [terminology])
        seconds = time.process_time() - began
        result = score(CodeModel.load(model.store()), test, terminology)
        print(f"{len(train[:size])} diagnoses, trained in {seconds:.0f} s: {result}", flush=True)


if __name__ == "__main__":
    main()
