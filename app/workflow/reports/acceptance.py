"""What people did with the suggestions that they were shown."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sqlalchemy import func, select

from app.workflow.core.project import Project
from app.workflow.core.rows import Source, Verdict
from app.workflow.review.gold_scan import Survey, rows_by_record
from db.tables.labelling import decisions

SUGGESTING = (Source.MODEL, Source.TERM, Source.REPEAT, Source.DICTIONARY, Source.FILE)


class Verdicts(Counter[Verdict]):
    @property
    def accepted_share(self) -> float | None:
        """Accepted with the label and the fragments unchanged."""
        return self[Verdict.ACCEPTED] / self.total() if self.total() else None


@dataclass(slots=True)
class Acceptance:
    overall: Verdicts = field(default_factory=Verdicts)
    by_source: defaultdict[Source, Verdicts] = field(default_factory=lambda: defaultdict(Verdicts))
    by_label: defaultdict[str, Verdicts] = field(default_factory=lambda: defaultdict(Verdicts))
    by_model: defaultdict[str, Verdicts] = field(default_factory=lambda: defaultdict(Verdicts))


def count_acceptance(project: Project, survey: Survey) -> Acceptance:
    kinds = decisions.c.source, decisions.c.label_id, decisions.c.model_id, decisions.c.verdict
    query = select(*kinds, func.count()).where(decisions.c.source.in_(SUGGESTING)).group_by(*kinds)
    record_ids = [one for one in survey.record_ids if one not in survey.waiting]
    acceptance = Acceptance()
    for source, label, model_id, verdict, count in rows_by_record(
        project, query, decisions.c.record_id, record_ids
    ):
        tallies = [
            acceptance.overall,
            acceptance.by_source[Source(source)],
            acceptance.by_label[label],
        ]
        if source == Source.MODEL and model_id:
            tallies.append(acceptance.by_model[model_id])
        for verdicts in tallies:
            verdicts[Verdict(verdict)] += count
    return acceptance
