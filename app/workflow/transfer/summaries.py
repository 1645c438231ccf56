"""What an import or export did, in lines for people."""

from collections.abc import Iterator, Mapping

from app.formats import Findings, Written
from app.formats.problems import listed
from app.workflow.transfer.importing import ImportReport
from app.workflow.transfer.purging import Purge
from app.workflow.transfer.removal import UndoneImport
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


def undo_details(undone: UndoneImport) -> Iterator[Message]:
    if undone.records:
        yield Message("Records removed from the project and its history: {n:,}.", n=undone.records)
        yield Message("Backups still hold them. To remove a record for good, purge it instead.")


def purge_details(purge: Purge) -> Iterator[Message]:
    yield Message(
        "Removed from the project and its history ({n:,}): {names}.",
        n=len(purge.names),
        names=listed(purge.names),
    )
    if purge.backups:
        yield Message("Also removed from the project's backups ({n}).", n=purge.backups)
    if purge.models:
        yield Message(
            "The model versions that had read this text were deleted: {numbers}.",
            numbers=", ".join(map(str, purge.models)),
        )
    if purge.similar:
        yield Message(
            "These records have the same name or the same text, and were kept: {names}. "
            "Purge them too if they are the same patient's.",
            names=listed(purge.similar, 30),
        )
    if purge.unchanged_backups:
        yield Message(
            "These backups could not be changed and may still hold the text. Delete them:\n{paths}",
            paths="\n".join(map(str, purge.unchanged_backups)),
        )
    if purge.annotators:
        yield Message(
            "The packs of these annotators hold the text until you refresh them: {names}.",
            names=", ".join(purge.annotators),
        )
    yield Message("Earlier exports, and copies or backups kept elsewhere, are unchanged.")
