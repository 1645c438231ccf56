"""What an import or export did, in lines for people."""

from collections.abc import Iterator, Mapping

from app.formats import Findings, Written
from app.formats.problems import listed
from app.workflow.import_export.importing import ImportReport
from cner_model.text import Message


def import_headline(report: ImportReport) -> Message:
    counts = report.counts
    if "terms" in counts:
        return Message("New terms in the dictionary: {terms:,}.", terms=counts["terms"])
    if counts["suggestions"] and not counts["entities"]:
        return Message(
            "New records: {records:,}. New suggestions: {suggestions:,}.",
            records=counts["records"],
            suggestions=counts["suggestions"],
        )
    return Message(
        "New records: {records:,}. New entities: {entities:,}.",
        records=counts["records"],
        entities=counts["entities"],
    )


def import_details(report: ImportReport) -> Iterator[Message]:
    counts = report.counts
    if counts["suggestions"] and counts["entities"]:
        yield Message(
            "Model-labelled entities, taken as suggestions: {n:,}", n=counts["suggestions"]
        )
    if counts["links"]:
        yield Message("Relations, events and other links: {n:,}", n=counts["links"])
    if counts["known"]:
        yield Message(
            "Records already in the project: {known:,}, of which {attached:,} gained labels",
            known=counts["known"],
            attached=counts["attached"],
        )
    if report.new_labels:
        names = [
            one.id if one.name == one.id else f"{one.name} ({one.id})" for one in report.new_labels
        ]
        yield Message("New labels: {names}", names=listed(names, 30))
    yield from reading_details(report.findings)


def reading_details(findings: Findings) -> Iterator[Message]:
    if findings.formats:
        yield Message("Read as: {formats}", formats=_tally(findings.formats))
    if findings.encodings:
        yield Message("Encodings: {encodings}", encodings=_tally(findings.encodings))
    yield from findings.notices


def export_headline(written: Written) -> Message:
    return Message(
        "Wrote {records:,} records and {entities:,} entities to {out}.",
        records=written.records,
        entities=written.entities,
        out=written.out,
    )


def export_details(written: Written) -> Iterator[Message]:
    """All but the losses."""
    if written.splits:
        yield Message("Records by split: {splits}", splits=_tally(written.splits))
    yield from written.caveats


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in counts.items())
