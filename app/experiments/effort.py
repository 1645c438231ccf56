"""Estimate the work that an annotator needs to correct a model's suggestions."""

from collections.abc import Iterable

from cner_model.text import Entity, Mention
from cner_model.text.scoring import mentions, relaxed_counts


def correction_actions(text: str, gold: Iterable[Entity], suggested: Iterable[Entity]) -> int:
    """Count one action per entity added, and per suggestion relabelled, resized or rejected."""
    wanted, shown = mentions(text, gold), mentions(text, suggested)
    missing = [mention for mention in wanted if mention not in shown]
    wrong = [mention for mention in shown if mention not in wanted]
    relabelled = 0
    for mention in list(missing):
        if same_span := _with_same_fragments(mention, wrong):
            missing.remove(mention)
            wrong.remove(same_span)
            relabelled += 1
    reshaped = relaxed_counts(missing, wrong).matched
    return relabelled + len(missing) + len(wrong) - reshaped


def _with_same_fragments(mention: Mention, others: Iterable[Mention]) -> Mention | None:
    return next((other for other in others if other.fragments == mention.fragments), None)
