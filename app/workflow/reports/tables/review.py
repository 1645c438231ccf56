"""The table of the review list: annotators' questions and likely labelling mistakes."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from app.workflow.reports.tables.table import Cell, Column, ColumnKind, Excerpt, Table, described
from app.workflow.review.inconsistencies import Evidence
from app.workflow.review.model_disagreements import LastCheck
from app.workflow.review.review_list import LikelyError, Question
from cner_model.text import Label, Message

_COLUMNS = (
    Column(Message("Why it is listed"), ColumnKind.TEXT),
    Column(Message("Record"), ColumnKind.TEXT),
    Column(Message("Sentence"), ColumnKind.PROSE),
    Column(Message("Labelled as"), ColumnKind.TEXT),
    Column(Message("Alternative"), ColumnKind.TEXT),
    Column(Message("Evidence or question"), ColumnKind.PROSE, for_window=False),
    Column(Message("The lead's answer"), ColumnKind.PROSE, for_window=False),
    Column(Message("Start offset"), for_window=False),
    Column(Message("End offset"), for_window=False),
    Column(Message("Copies"), for_window=False),
)


def review_table(entries: Sequence[Question | LikelyError], labels: Mapping[str, Label]) -> Table:
    rows = [
        _question_row(entry) if isinstance(entry, Question) else _likely_error_row(entry, labels)
        for entry in entries
    ]
    return Table(Message("Review"), _COLUMNS, rows)


def asked(question: Question) -> Message:
    """Return a sentence that gives the question and who asked it."""
    if not question.text:
        return Message("{name} flagged this sentence.", name=question.asker)
    return Message("{name} asks: {question}", name=question.asker, question=question.text)


def evidence_of(likely_error: LikelyError) -> Message:
    """Join the reasons for suspecting a mistake into one message."""
    joined, *more = (finding.reason for finding in likely_error.findings)
    for reason in more:
        joined = Message("{first} {second}", first=joined, second=reason)
    return joined


def check_state(check: LastCheck) -> Message:
    """Return a message that says whether and when a model last checked the labels."""
    if not check.is_possible:
        return Message("Too few sentences are confirmed for a model to check them.")
    if not check.at:
        return Message("No model has checked the labels yet.")
    when = f"{datetime.fromtimestamp(check.at):%Y-%m-%d %H:%M}"
    if check.is_current:
        return Message("A model checked the labels on {when}.", when=when)
    return Message("Labels have changed since a model checked them on {when}.", when=when)


def _question_row(question: Question) -> tuple[Cell, ...]:
    place = question.place
    return (
        Message("Answered flag") if question.answer else Message("Flagged"),
        place.record_name,
        Excerpt(question.sentence),
        None,
        None,
        asked(question),
        question.answer,
        place.start,
        place.start + len(question.sentence),
        None,
    )


def _likely_error_row(likely_error: LikelyError, labels: Mapping[str, Label]) -> tuple[Cell, ...]:
    sentence, difference = likely_error.copies[0], likely_error.difference
    return (
        _why(likely_error),
        sentence.place.record_name,
        Excerpt(sentence.text, difference.fragments),
        described(labels, sentence.text, difference.found),
        described(labels, sentence.text, difference.expected),
        evidence_of(likely_error),
        None,
        *sentence.span,
        len(likely_error.copies),
    )


def _why(likely_error: LikelyError) -> Message:
    if Evidence.MODEL not in likely_error.evidence:
        return Message("Inconsistent")
    if len(likely_error.evidence) == 1:
        return Message("Model disagrees")
    return Message("Inconsistent; model disagrees")
