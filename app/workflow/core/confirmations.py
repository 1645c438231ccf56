"""Confirm the layers of a sentence, and withdraw confirmations."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement

from app.workflow.core.journal import Journal
from app.workflow.core.layers import COMPARED_LAYERS, Layer
from app.workflow.core.rows import (
    ConfirmationMode,
    Sentence,
    confirmation_values,
    overlapping,
    range_values,
)
from cner_model.text import Fragment
from cner_model.text.spans import canonical, without
from db.tables.labelling import confirmations


def add_confirmations(
    journal: Journal,
    sentence: Sentence,
    annotator_id: str,
    mode: ConfirmationMode,
    layers: Iterable[Layer],
) -> None:
    """Record that the annotator has confirmed these layers of the sentence."""
    journal.insert_all(
        confirmations,
        [
            confirmation_values(sentence.record_id, annotator_id, sentence.span, mode, layer.name)
            for layer in layers
        ],
    )


def withdraw_confirmations(
    journal: Journal,
    sentence: Sentence,
    text: str,
    *whose: ColumnElement[bool],
    layers: Iterable[Layer] = COMPARED_LAYERS,
) -> None:
    """Cut the sentence out of the confirmed ranges of these layers."""
    touching = overlapping(confirmations, sentence.record_id, sentence.span)
    of_layers = confirmations.c.layer.in_([layer.name for layer in layers])
    for row in journal.rows(confirmations, touching, of_layers, *whose):
        journal.delete(confirmations, confirmations.c.id == row["id"])
        rest = without([Fragment(row["start"], row["end"])], sentence.span)
        for piece in canonical(text, rest):
            journal.insert(confirmations, row | range_values(sentence.record_id, piece))
