"""The first records or terms of the chosen files, as they will come in."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.gui.common.i18n import tr
from app.gui.import_export.controls import fill_table, read_only_table
from app.gui.import_export.flags import without_flags
from app.gui.theme import plain_label, styled
from app.workflow.import_export.previews import SHOWN, Preview
from cner_model.text import Record

_ENTITIES_SHOWN = 12
_CHARACTERS_SHOWN = 300


class PreviewPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading = plain_label("", "heading")
        self.table = read_only_table()
        self.status = plain_label("", "muted", wrap=True)
        self._invitation = plain_label(
            tr(
                "Choose files or a folder, or drop them here.\n\n"
                "Text, Word, Excel and CSV files are read, and so are corpora in brat, JSON lines, "
                "CoNLL, CCKS, CMeEE, ICRC and eHealth-KD formats."
            ),
            "muted",
            wrap=True,
        )
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._invitation, 1)
        for widget in (self.heading, self.table, self.status):
            layout.addWidget(widget, int(widget is self.table))
            widget.hide()

    def show_preview(self, preview: Preview) -> None:
        self._invitation.hide()
        for widget in (self.heading, self.table, self.status):
            widget.show()
        names = {label.id: label.name for label in preview.labels}
        is_cut = len(preview.terms or preview.records) == SHOWN
        self.heading.setText(tr("Preview of the first {n}", n=SHOWN) if is_cut else tr("Preview"))
        if preview.terms:
            fill_table(
                self.table,
                [tr("Term"), tr("Label")],
                [(term, names[label]) for term, label in preview.terms.items()],
            )
        else:
            self._list_records(preview.records, names)
        trouble = _trouble(preview)
        self.status.setMargin(6 if trouble else 0)
        styled(self.status, "notice" if trouble else "muted").setText(trouble or _reading(preview))

    def _list_records(self, records: tuple[Record, ...], names: dict[str, str]) -> None:
        columns = {tr("Record"): [record.name for record in records]}
        if any(record.patient for record in records):
            columns[tr("Patient id")] = [record.patient for record in records]
        if any(record.entities for record in records):
            columns[tr("Entities")] = [_entities(record, names) for record in records]
        columns[tr("Text")] = [_text(record) for record in records]
        fill_table(self.table, list(columns), list(zip(*columns.values(), strict=True)))


def _entities(record: Record, names: dict[str, str]) -> str:
    first = record.entities[:_ENTITIES_SHOWN]
    return " · ".join(f"{entity.surface(record.text)} [{names[entity.label]}]" for entity in first)


def _text(record: Record) -> str:
    parts = (
        f"【{name}】{record.text[start:end][:_CHARACTERS_SHOWN]}"
        for name, start, end in record.sections
    )
    return "\n".join(parts) or record.text


def _trouble(preview: Preview) -> str:
    if preview.refusal:
        return without_flags(preview.refusal)
    if not (problems := preview.findings.problems):
        return ""
    first = f"{problems[0].path.name}: {without_flags(problems[0].cause)}"
    return (
        first
        if len(problems) == 1
        else tr("{problem}\nFurther problems so far: {n}", problem=first, n=len(problems) - 1)
    )


def _reading(preview: Preview) -> str:
    files = ", ".join(f"{name} ({count:,})" for name, count in preview.files.items())
    encodings = ", ".join(preview.findings.encodings)
    parts = (
        files and tr("Read as: {formats}", formats=files),
        encodings and tr("Encodings: {encodings}", encodings=encodings),
    )
    return " · ".join(filter(None, parts))
