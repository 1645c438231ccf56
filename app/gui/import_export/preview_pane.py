"""The part of the import dialog that shows the first records or terms as they will arrive."""

from collections import Counter
from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from app.formats.core.problems import listed
from app.gui.common.i18n import tr
from app.gui.import_export.controls import fill_table, read_only_table
from app.gui.import_export.flags import without_flags
from app.gui.import_export.format_titles import format_title
from app.gui.import_export.preview_canvas import PreviewCanvas, PreviewPage
from app.gui.import_export.reports import problem_warnings
from app.gui.theme import plain_label, styled
from app.gui.widgets.controls import row_of
from app.gui.widgets.elided_label import ElidedLabel
from app.workflow.import_export.previews import Preview
from cner_model.text import Language, Record

_WARNINGS_SHOWN = 3
_NAMES_SHOWN = 3


class PreviewPane(QWidget):
    def __init__(self, language: Language) -> None:
        super().__init__()
        self._language = language
        self.heading = plain_label("", "heading")
        self.formats = ElidedLabel("muted")
        self.canvas = PreviewCanvas()
        self._card = styled(QFrame(), "card")
        inside = QVBoxLayout(self._card)
        inside.setContentsMargins(4, 4, 4, 4)
        inside.addWidget(self.canvas)
        self.terms = read_only_table()
        self.contents = plain_label("", wrap=True)
        self.warning = plain_label("", "notice", wrap=True)
        self.warning.setMargin(6)
        self.placeholder = plain_label(
            tr(
                "Choose files or a folder, or drop them here.\n\n"
                "Notes are read from text, Word, PDF, Excel, CSV and zip files.\n"
                "Labels are read from brat, Label Studio, doccano, INCEpTION, CoNLL and more."
            ),
            "muted",
            wrap=True,
        )
        self.placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row_of([self.heading], [self.formats]))
        for widget in (self.placeholder, self._card, self.terms):
            layout.addWidget(widget, 1)
        layout.addWidget(self.contents)
        layout.addWidget(self.warning)
        for unused in (self._card, self.terms, self.contents, self.warning):
            unused.hide()

    def show_preview(self, preview: Preview) -> None:
        count = len(preview.terms or preview.records)
        self.heading.setText(
            tr("Preview of the first {n}", n=count) if preview.is_partial else tr("Preview")
        )
        self.formats.show_text(_formats(preview))
        self.canvas.show_records(PreviewPage(preview.records, preview.labels, self._language))
        names = {label.id: label.name for label in preview.labels}
        rows = [(term, names[label]) for term, label in preview.terms.items()]
        fill_table(self.terms, [tr("Term"), tr("Label")], rows)
        self.placeholder.setText(tr("No record can be read with these settings."))
        self.contents.setText(_contents(preview.records, preview.new_labels))
        self.warning.setText("\n".join(list(_warnings(preview))[:_WARNINGS_SHOWN]))
        self.placeholder.setVisible(not count)
        self._card.setVisible(bool(preview.records))
        self.contents.setVisible(bool(preview.records))
        self.terms.setVisible(bool(preview.terms))
        self.warning.setVisible(bool(self.warning.text()))


def _contents(records: Sequence[Record], new_labels: Sequence[str]) -> str:
    """Count what the previewed records bring, and say in what state they arrive."""
    by_people = [record for record in records if not record.model_labelled]
    entities = sum(len(record.entities) for record in by_people)
    suggestions = sum(len(record.entities) for record in records) - entities
    links = Counter(link.kind for record in by_people for link in record.links)
    relations, codes = links["relation"], links["normalisation"]
    other_links = links.total() - relations - codes
    counts = (
        tr("Records shown: {n:,}", n=len(records)),
        tr("Entities: {n:,}", n=entities) if entities else "",
        tr("Suggestions: {n:,}", n=suggestions) if suggestions else "",
        tr("Relations: {n:,}", n=relations) if relations else "",
        tr("Codes: {n:,}", n=codes) if codes else "",
        tr("Other links: {n:,}", n=other_links) if other_links else "",
        tr("New labels: {names}", names=listed(new_labels)) if new_labels else "",
    )
    confirmed = sum(record.wholly_confirmed for record in by_people)
    if confirmed == len(records):
        state = tr("The text arrives confirmed, so it will not be queued for labelling.")
    elif not by_people:
        state = tr("The labels arrive as suggestions, and the text stays unconfirmed.")
    elif any(record.confirmed for record in by_people):
        state = tr("Sentences with a tick arrive confirmed. The others wait to be labelled.")
    else:
        state = tr("The text arrives unconfirmed, and waits to be labelled.")
    return f"{' · '.join(filter(None, counts))}\n{state}"


def _warnings(preview: Preview) -> Iterator[str]:
    if preview.refusal:
        yield without_flags(preview.refusal)
    for problem in problem_warnings(preview.findings.problems, most=2):
        yield tr("{place}: {cause}", place=problem.names, cause=problem.what)
    for notice in preview.findings.notices:
        if notice.needs_attention:
            yield without_flags(notice.statement(_NAMES_SHOWN))


def _formats(preview: Preview) -> str:
    files = [f"{format_title(name)} ({count:,})" for name, count in preview.files.items()]
    return " · ".join(filter(None, [listed(files, 4), ", ".join(preview.findings.encodings)]))
