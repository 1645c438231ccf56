"""Sum up an import or export as a headline, what needs attention, and details."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from app.formats import Findings, Notice, Problem, WriteResult
from app.formats.core.problems import listed
from app.workflow.import_export.importing import ImportReport
from cner_model.text import Message


@dataclass(frozen=True, slots=True)
class Summary:
    """The result of an operation, for the window or the terminal to show."""

    headline: Message
    notices: Sequence[Notice] = ()
    skipped: Sequence[Problem] = ()

    @property
    def warnings(self) -> list[Notice]:
        return [notice for notice in self.notices if notice.needs_attention]

    @property
    def details(self) -> list[Notice]:
        return [notice for notice in self.notices if not notice.needs_attention]


def import_summary(report: ImportReport, format_title: Callable[[str], str] = str) -> Summary:
    """Sum up an import. `format_title` gives the name under which a format is shown."""
    findings = report.findings
    facts = (*_import_facts(report), *_reading_facts(findings, format_title))
    remedy = Message("The details give each cause. Mend the files and import them again.")
    notices = [*skipped_parts(findings.problems, remedy), *map(Notice, facts), *findings.notices]
    return Summary(_import_headline(report), notices, findings.problems)


def export_summary(written: WriteResult) -> Summary:
    records, entities = written.records, written.entities
    headline = Message(
        "Wrote {records} and {entities} to {out}.",
        records=Message("1 record") if records == 1 else Message("{n:,} records", n=records),
        entities=Message("1 entity") if entities == 1 else Message("{n:,} entities", n=entities),
        out=written.out,
    )
    notices = [*written.caveats, *written.losses]
    if written.splits:
        notices.append(Notice(Message("Records by split: {splits}", splits=_tally(written.splits))))
    return Summary(headline, notices)


def _import_headline(report: ImportReport) -> Message:
    counts = report.counts
    if "terms" in counts:
        return Message("New terms in the dictionary: {terms:,}.", terms=counts["terms"])
    headline = Message("New records: {n:,}.", n=counts["records"])
    known = counts["known"]
    for is_shown, more in (
        (counts["entities"], Message("New entities: {n:,}.", n=counts["entities"])),
        (counts["suggestions"], Message("New suggestions: {n:,}.", n=counts["suggestions"])),
        (counts["identifiers"], Message("New identifiers: {n:,}.", n=counts["identifiers"])),
        (known, Message("Records already in the project: {n:,}.", n=known)),
    ):
        if is_shown:
            headline = Message("{first} {second}", first=headline, second=more)
    return headline


def skipped_parts(problems: Sequence[Problem], remedy: Message) -> Iterator[Notice]:
    """Yield a notice of the parts of files that were skipped, if there are any."""
    if problems:
        yield Notice(
            Message("Parts of the files have problems and were skipped"),
            [one.path.name + (f":{one.line}" if one.line else "") for one in problems],
            len(problems),
            needs_attention=True,
            remedy=remedy,
        )


def _import_facts(report: ImportReport) -> Iterator[Message]:
    counts = report.counts
    if counts["links"]:
        yield Message("Relations, codes and other links: {n:,}", n=counts["links"])
    if counts["checked"]:
        yield Message(
            "Records that now count as checked for identifiers: {n:,}", n=counts["checked"]
        )
    if counts["attached"]:
        yield Message("Existing records whose labels were updated: {n:,}", n=counts["attached"])
    if report.new_labels:
        names = [
            one.id if one.name == one.id else f"{one.name} ({one.id})" for one in report.new_labels
        ]
        yield Message("New labels: {names}", names=listed(names, 30))


def _reading_facts(findings: Findings, format_title: Callable[[str], str]) -> Iterator[Message]:
    if formats := {format_title(name): count for name, count in findings.formats.items()}:
        yield Message("Read as: {formats}", formats=_tally(formats))
    if findings.encodings:
        yield Message("Encodings: {encodings}", encodings=_tally(findings.encodings))


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in counts.items())
