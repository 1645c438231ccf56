"""Test whether the installed Chinese encoder would help the models of the other layers.

    python -m benchmarks.layers_with_encoder CDEE CHIP-CDN

Each model is trained without the encoder, and scores held-out training data. A logistic regression
on the encoder's states then corrects its confidences, in five-fold cross-validation.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from app.formats import read_corpus
from benchmarks.codes import LABEL, as_records, read_diagnoses, read_table
from cner_model.attributes.cues import ASSERTION, DEFAULT_CUES, CueReader
from cner_model.attributes.training import train_attributes
from cner_model.calibration import log_odds
from cner_model.codes.terminology import Terminology
from cner_model.codes.training import train_codes
from cner_model.encoders.cache import MemoryCache
from cner_model.encoders.installed import installed_encoder
from cner_model.encoders.states import read_states
from cner_model.relations.training import train_relations
from cner_model.text import RelationType
from cner_model.text.links import relations_of
from cner_model.text.passages import by_sentence
from cner_model.text.records import in_reading_order
from cner_model.text.tokens import TokenizedSentence

HELD_OUT = 150
TRAINED_ON = 800


def states_of(texts):
    sentences = [TokenizedSentence.from_text(text, "", "zh") for text in texts]
    return [one / 24 for one in read_states(installed_encoder("zh"), sentences, MemoryCache())]


def relation_rows(train, held_out, states):
    """Yield each candidate's record number, confidence, states and whether it is right."""
    model = train_relations(train)
    types = [RelationType(one.type) for one in model.signatures]
    for number, record in enumerate(held_out):
        gold = {one[:3] for one in relations_of(record)}
        means = {one.id: states[number][one.start : one.end].mean(0) for one in record.entities}
        for one in model.predict(record.text, record.entities, types, min_confidence=0.001):
            head, tail = means[one.head], means[one.tail]
            yield number, one.confidence, np.r_[head, tail, head * tail], one[:3] in gold


def assertion_rows(train, held_out, states, labels):
    """Yield the same for the question whether each entity is present."""
    cues = CueReader(DEFAULT_CUES["zh"], labels, "zh")
    model = train_attributes(train, cues, "zh")
    for number, record in enumerate(held_out):
        for span, shown in by_sentence(record.text, "zh", in_reading_order(record.entities)):
            for one, found in zip(
                shown, model.predict(record.text, span, shown, cues), strict=True
            ):
                if wanted := one.attributes.get(ASSERTION):
                    value, confidence = found.get(ASSERTION, ("", None))
                    sure = confidence or 0.97
                    present = sure if value in ("", "present") else 1 - sure
                    mean = states[number][one.start : one.end].mean(0)
                    yield number, present, mean, wanted == "present"


def code_rows(corpus):
    """Yield the same for each diagnosis's first five concepts."""
    terminology = Terminology("ICD10", read_table(corpus))
    diagnoses = read_diagnoses(corpus / "train.json")
    model = train_codes(list(as_records(diagnoses[:TRAINED_ON], terminology)), [terminology])
    for number, (text, names) in enumerate(diagnoses[-HELD_OUT:]):
        ranked = model.rank(text, LABEL, [terminology])[:5]
        term, *others = (
            one.mean(0) for one in states_of([text, *(r.concept.name for r in ranked)])
        )
        for one, name in zip(ranked, others, strict=True):
            yield number, one.confidence, term * name, one.concept.name in names


def fitted(features, offsets, right, penalty):
    def loss(weights):
        scores = offsets + features @ weights
        value = np.logaddexp(0, scores).sum() - scores @ right + penalty * weights @ weights / 2
        return value, features.T @ (expit(scores) - right) + penalty * weights

    return minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x


def report(title, rows):
    numbers, confidences, features, right = map(np.array, zip(*rows, strict=True))
    offsets = np.array(list(map(log_odds, confidences)))
    features = (features - features.mean(0)) / (features.std(0) + 1e-6)
    errors = {"without the encoder": int(((offsets > 0) != right).sum())}
    for penalty in (30, 300, 3000):
        scores = offsets.copy()
        for fold in range(5):
            out = numbers % 5 == fold
            scores[out] += features[out] @ fitted(
                features[~out], offsets[~out], right[~out], penalty
            )
        errors[f"penalty {penalty}"] = int(((scores > 0) != right).sum())
    print(f"{title}: errors among {len(right)} candidates: {errors}", flush=True)


def main():
    cdee, cdn = map(Path, sys.argv[1:])
    corpus = read_corpus([cdee / "train"])
    train, held_out = corpus.records[:TRAINED_ON], corpus.records[-HELD_OUT:]
    states = states_of(one.text for one in held_out)
    report("relations", relation_rows(train, held_out, states))
    report("assertions", assertion_rows(train, held_out, states, corpus.labels))
    report("codes", code_rows(cdn))


if __name__ == "__main__":
    main()
