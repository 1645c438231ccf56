"""Build the review list: questions for the lead, then likely labelling errors by score."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from app.workflow.annotation.record_editor import RecordEditor
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.annotator_versions import is_waiting
from app.workflow.core.change import Change
from app.workflow.core.people import Annotator
from app.workflow.core.project import Project
from app.workflow.core.rows import FlagKind, range_values
from app.workflow.review.differences import Difference
from app.workflow.review.gold_scan import GoldScan, GoldSentence, SentenceLocation, with_progress
from app.workflow.review.inconsistencies import Copies, Evidence, Finding, inconsistencies
from app.workflow.review.model_disagreements import (
    LastCheck,
    checkable,
    last_check,
    stored_findings,
)
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import CnerError, Entity, Message, Progress, no_progress
from cner_model.text.spans import share_a_character
from db.tables.corpus import annotators, records
from db.tables.labelling import sentence_flags
from db.tables.review import dismissals
from db.tables.team import assignments

MOST_LIKELY_ERRORS = 1000


@dataclass(frozen=True, slots=True)
class Question:
    """An annotator's question about a sentence."""

    flag_id: str
    place: SentenceLocation
    sentence: str
    asker: str
    at: float
    text: str
    answer: str

    @property
    def key(self) -> object:
        """A value that identifies this entry in a later list."""
        return self.flag_id


@dataclass(frozen=True, slots=True)
class LikelyError:
    """A place in a sentence, and in its identical copies, that is probably labelled wrongly."""

    copies: Copies
    findings: tuple[Finding, ...]
    """The strongest finding of each kind of evidence about the place, strongest first."""

    @property
    def key(self) -> object:
        return self.copies[0].labelling

    @property
    def difference(self) -> Difference:
        return self.findings[0].difference

    @property
    def evidence(self) -> set[Evidence]:
        return {finding.evidence for finding in self.findings}

    @property
    def score(self) -> float:
        return 1 - math.prod(1 - finding.score for finding in self.findings)


@dataclass(frozen=True, slots=True)
class Review:
    """The review list as one viewer sees it."""

    questions: Sequence[Question]
    """Unanswered ones first, then the oldest."""
    withheld: int
    """The number of questions hidden because the viewer is labelling the same shared record."""
    likely_errors: Sequence[LikelyError]
    check: LastCheck

    @property
    def unanswered(self) -> int:
        return sum(not question.answer for question in self.questions)


def review_list(
    project: Project, scan: GoldScan, viewer: Annotator, progress: Progress = no_progress
) -> Review:
    labellings = checkable(
        with_progress(scan.sentences, Message("Finding identical sentences"), progress)
    )
    with project.read() as connection:
        questions, withheld = questions_for(connection, viewer)
        findings = list(stored_findings(connection))
        dismissed = set(connection.scalars(select(dismissals.c.labelling)))
    check = last_check(project, labellings)
    by_labelling = defaultdict(list)
    for key, finding in (*findings, *inconsistencies(labellings, project.language, progress)):
        if key in labellings and key not in dismissed:
            by_labelling[key].append(finding)
    likely_errors = [_likeliest(labellings[key], found) for key, found in by_labelling.items()]
    likely_errors.sort(key=lambda likely_error: (-likely_error.score, likely_error.copies[0].text))
    return Review(questions, withheld, likely_errors[:MOST_LIKELY_ERRORS], check)


def questions_for(connection: Connection, viewer: Annotator) -> tuple[list[Question], int]:
    """Return the questions that the viewer may see, and the number of the others."""
    asked, record_id = _questions(connection), assignments.c.record_id
    share = select(record_id).where(assignments.c.annotator_id == viewer.id, is_waiting(record_id))
    blind_to = set(connection.scalars(share)) if asked else set()
    shown = [
        one for one in asked if one.asker == viewer.name or one.place.record_id not in blind_to
    ]
    return shown, len(asked) - len(shown)


def dismiss(session: AnnotationSession, likely_error: LikelyError) -> Change:
    """Mark the labels as right. The sentence returns to the list only if they are edited."""
    sentence = likely_error.copies[0]
    with session.operation("dismiss_suspect") as journal:
        row = {"annotator_id": session.annotator.id, "labelling": sentence.labelling}
        journal.insert(dismissals, range_values(sentence.place.record_id, sentence.span) | row)
    return journal.change


def correct(session: AnnotationSession, likely_error: LikelyError) -> Change:
    """Apply the expected entities to every copy of the sentence, as one undoable operation."""
    stored = [
        _stored_annotations(session, one, likely_error.difference.found)
        for one in likely_error.copies
    ]
    texts = {one.place.record_id: session.text(one.place.record_id) for one in likely_error.copies}
    with session.operation("correct_suspect") as journal:
        for sentence, annotations in zip(likely_error.copies, stored, strict=True):
            record_id = sentence.place.record_id
            editor = RecordEditor(session, journal, record_id, texts[record_id])
            expected = [
                one.shifted(sentence.place.start) for one in likely_error.difference.expected
            ]
            _replace(editor, annotations, expected)
    return journal.change


def _likeliest(copies: Copies, findings: list[Finding]) -> LikelyError:
    findings.sort(key=lambda finding: (-finding.score, finding.difference.fragments))

    def about(spot: Difference) -> LikelyError:
        best: dict[Evidence, Finding] = {}
        for finding in findings:
            if share_a_character(finding.difference.fragments, spot.fragments):
                best.setdefault(finding.evidence, finding)
        return LikelyError(copies, tuple(best.values()))

    return max(
        (about(one.difference) for one in findings), key=lambda likely_error: likely_error.score
    )


def _questions(connection: Connection) -> list[Question]:
    sentence = func.substr(
        records.c.text, sentence_flags.c.start + 1, sentence_flags.c.end - sentence_flags.c.start
    )
    rows = connection.execute(
        select(
            sentence_flags,
            records.c.name,
            annotators.c.name.label("asker"),
            sentence.label("sentence"),
        )
        .select_from(sentence_flags)
        .join(records)
        .join(annotators)
        .where(sentence_flags.c.kind == FlagKind.QUESTION.value)
        .order_by(sentence_flags.c.answer != "", sentence_flags.c.at)
    )
    return [
        Question(
            row.id,
            SentenceLocation(row.record_id, row.name, row.start),
            row.sentence,
            row.asker,
            row.at,
            row.text,
            row.answer,
        )
        for row in rows
    ]


def _stored_annotations(
    session: AnnotationSession, sentence: GoldSentence, found: Sequence[Entity]
) -> list[Annotation]:
    """Return the annotations for `found`. Refuse if the sentence changed since it was listed."""
    text, start = session.text(sentence.place.record_id), sentence.place.start
    views = session.views(sentence.place.record_id, sentence.span)
    annotations = {
        annotation.entity.mention(text): annotation
        for view in views
        for annotation in view.entities
    }
    listed = {one.shifted(start).mention(text) for one in sentence.entities}
    if set(annotations) != listed or not all(view.confirmed for view in views):
        raise CnerError(
            "The sentence in “{record}” is no longer as it was listed, so nothing was changed. "
            "Open it and correct it there.",
            record=sentence.place.record_name,
        )
    return [annotations[one.shifted(start).mention(text)] for one in found]


def _replace(
    editor: RecordEditor, annotations: Sequence[Annotation], expected: Sequence[Entity]
) -> None:
    """Replace entities by altering their rows, which keeps their notes, attributes and links."""
    rows = [editor.own_row(annotation) for annotation in annotations]
    for row, entity in zip(rows, expected, strict=False):
        editor.set_attributes(editor.alter(row, entity.label, entity.fragments), entity.attributes)
    for row in rows[len(expected) :]:
        editor.remove(row)
    for entity in expected[len(rows) :]:
        editor.add(entity)
