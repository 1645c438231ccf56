"""What people did with the suggestions that they were shown."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sqlalchemy import func, select

from app.workflow.core.project import Project
from app.workflow.core.rows import Decision, Provenance
from app.workflow.review.gold_scan import GoldScan, rows_by_record
from db.tables.labelling import decisions

SUGGESTING = (
    Provenance.MODEL,
    Provenance.TERM,
    Provenance.REPEAT,
    Provenance.DICTIONARY,
    Provenance.FILE,
)


class DecisionCounts(Counter[Decision]):
    @property
    def accepted_share(self) -> float | None:
        """Accepted with the label and the fragments unchanged."""
        return self[Decision.ACCEPTED] / self.total() if self.total() else None


@dataclass(slots=True)
class Acceptance:
    overall: DecisionCounts = field(default_factory=DecisionCounts)
    by_source: defaultdict[Provenance, DecisionCounts] = field(
        default_factory=lambda: defaultdict(DecisionCounts)
    )
    by_label: defaultdict[str, DecisionCounts] = field(
        default_factory=lambda: defaultdict(DecisionCounts)
    )
    by_model: defaultdict[str, DecisionCounts] = field(
        default_factory=lambda: defaultdict(DecisionCounts)
    )


def count_acceptance(project: Project, scan: GoldScan) -> Acceptance:
    kinds = decisions.c.source, decisions.c.label_id, decisions.c.model_id, decisions.c.verdict
    query = select(*kinds, func.count()).where(decisions.c.source.in_(SUGGESTING)).group_by(*kinds)
    record_ids = [one for one in scan.record_ids if one not in scan.waiting]
    acceptance = Acceptance()
    for source, label, model_id, verdict, count in rows_by_record(
        project, query, decisions.c.record_id, record_ids
    ):
        tallies = [
            acceptance.overall,
            acceptance.by_source[Provenance(source)],
            acceptance.by_label[label],
        ]
        if source == Provenance.MODEL and model_id:
            tallies.append(acceptance.by_model[model_id])
        for verdicts in tallies:
            verdicts[Decision(verdict)] += count
    return acceptance
