"""Count what people did with the suggestions that they were shown."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sqlalchemy import func, select

from app.workflow.core.layers import ENTITIES
from app.workflow.core.project import Project
from app.workflow.core.rows import Decision
from app.workflow.reports.survey import Survey
from app.workflow.review.gold_scan import rows_by_record
from app.workflow.suggestions.registry import suggestion_sources
from db.tables.labelling import decisions


class DecisionCounts(Counter[Decision]):
    """The number of suggestions that got each decision."""

    @property
    def accepted_share(self) -> float | None:
        """The share that was accepted with its label and fragments unchanged."""
        return self[Decision.ACCEPTED] / self.total() if self.total() else None


@dataclass(slots=True)
class Acceptance:
    """The decisions on suggestions, in total and by source, label and model."""

    overall: DecisionCounts = field(default_factory=DecisionCounts)
    by_source: defaultdict[str, DecisionCounts] = field(
        default_factory=lambda: defaultdict(DecisionCounts)
    )
    by_label: defaultdict[str, DecisionCounts] = field(
        default_factory=lambda: defaultdict(DecisionCounts)
    )
    by_model: defaultdict[str, DecisionCounts] = field(
        default_factory=lambda: defaultdict(DecisionCounts)
    )
    by_layer: defaultdict[tuple[str, str], DecisionCounts] = field(
        default_factory=lambda: defaultdict(DecisionCounts)
    )
    """Those on attributes, relations and codes, by layer and source. The rest are on entities."""


def count_acceptance(project: Project, survey: Survey) -> Acceptance:
    kinds = decisions.c.source, decisions.c.label_id, decisions.c.model_id, decisions.c.verdict
    counted = [name for name, source in suggestion_sources().items() if source.report_title]
    query = select(decisions.c.layer, *kinds, func.count()).group_by(decisions.c.layer, *kinds)
    query = query.where(decisions.c.source.in_(counted))
    record_ids = [one for one in survey.record_ids if one not in survey.waiting]
    acceptance = Acceptance()
    for layer, source, label, model_id, decision, count in rows_by_record(
        project, query, decisions.c.record_id, record_ids
    ):
        if layer != ENTITIES.name:
            acceptance.by_layer[layer, source][Decision(decision)] += count
            continue
        tallies = [
            acceptance.overall,
            acceptance.by_source[source],
            acceptance.by_label[label],
        ]
        if model_id:
            tallies.append(acceptance.by_model[model_id])
        for counts in tallies:
            counts[Decision(decision)] += count
    return acceptance
