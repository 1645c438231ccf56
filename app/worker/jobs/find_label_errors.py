"""Look for labelling mistakes by tagging each sentence with a `crf` not trained on it."""

import heapq
import math
from collections.abc import Iterator, Sequence

from app.workflow.core.project import Project
from app.workflow.core.rows import text_key
from app.workflow.review.differences import Difference, differences
from app.workflow.review.gold_scan import GoldSentence, scan_gold
from app.workflow.review.model_disagreements import (
    Disagreement,
    checkable,
    last_check,
    store_disagreements,
)
from cner_model.catalogue import train_tagger
from cner_model.tagger import Prediction, TrainConfig, TrainData
from cner_model.text import Language, Message, Passage, Progress, no_progress
from db.bulk import batches

FOLDS = 5
MOST_TRAINING_CHARACTERS = 150_000
"""Limits the time for one fold. More text would make its model only slightly better."""
LEAST_CONFIDENCE = 0.7
MOST_STORED = 2000

_SETTINGS = {"clusters": "0"}
_SENTENCES_PER_STEP = 2000
_STEPS_PER_FOLD = 100


def find_disagreements(project: Project, progress: Progress = no_progress) -> None:
    """Cross-validate the gold sentences, and store the model's most confident disagreements.

    It does nothing if no label has changed since the last run, or too few sentences are confirmed.
    """
    labellings = checkable(scan_gold(project, progress).sentences)
    check = last_check(project, labellings)
    if check.is_current or not check.is_possible:
        return
    sentences = [copies[0] for copies in labellings.values()]
    found = (
        disagreement
        for fold in range(FOLDS)
        for disagreement in _check_fold(fold, sentences, project.language, progress)
    )
    surest = heapq.nlargest(MOST_STORED, found, key=lambda one: one.confidence)
    store_disagreements(project, labellings, surest)


def _check_fold(
    fold: int,
    sentences: Sequence[GoldSentence],
    language: Language,
    progress: Progress,
) -> Iterator[Disagreement]:
    def report(_stage: Message, done: int, total: int) -> None:
        progress(stage, fold * _STEPS_PER_FOLD + share(done, total), FOLDS * _STEPS_PER_FOLD)

    def share(done: int, total: int) -> int:
        return _STEPS_PER_FOLD * done // total if total else 0

    stage = Message("Checking the labels, part {part} of {parts}", part=fold + 1, parts=FOLDS)
    checked = [one for one in sentences if _fold_of(one) == fold]
    others = list(_within_budget([one for one in sentences if _fold_of(one) != fold]))
    if not (checked and others):
        return
    config = TrainConfig(language, "crf", settings=_SETTINGS)
    tagger = train_tagger(config, TrainData(others), progress=report)
    for chunk in batches(checked, _SENTENCES_PER_STEP):
        report(stage, 1, 1)
        predicted = tagger.tag([_passage(sentence) for sentence in chunk])
        for sentence, prediction in zip(chunk, predicted, strict=True):
            for difference in differences(sentence.entities, prediction.entities):
                if (confidence := _confidence(difference, prediction)) >= LEAST_CONFIDENCE:
                    yield Disagreement(sentence, difference, confidence)


def _fold_of(sentence: GoldSentence) -> int:
    """Choose the fold by the text, so that no model checks a copy of a sentence it trained on."""
    return text_key(sentence.text) % FOLDS


def _within_budget(sentences: Sequence[GoldSentence]) -> Iterator[Passage]:
    spent = 0
    for sentence in sorted(sentences, key=lambda one: text_key(one.text)):
        if spent >= MOST_TRAINING_CHARACTERS:
            return
        spent += len(sentence.text)
        yield _passage(sentence)


def _passage(sentence: GoldSentence) -> Passage:
    return Passage(sentence.text, sentence.entities, sentence.section)


def _confidence(difference: Difference, prediction: Prediction) -> float:
    """Return the model's confidence in its own prediction where it differs from gold."""
    if difference.expected:
        return min(entity.confidence or 0.0 for entity in difference.expected)
    # It sees no entity here, and the likeliest tag's chance is at least exp(-entropy).
    return math.exp(-max(max(prediction.entropy[start:end]) for start, end in difference.fragments))
