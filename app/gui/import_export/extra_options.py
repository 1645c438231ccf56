"""The reading options that most files do not need. Each is shown once a message advises it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from app.formats.core.problems import Listed
from app.formats.core.reading import FIELDS_LEFT_OUT
from app.gui.common.i18n import tr
from app.gui.import_export.controls import CheckList, combo_box
from app.gui.import_export.flags import advised_flags
from app.workflow.import_export.importing import ImportRequest
from app.workflow.import_export.previews import Preview
from cner_model.text import Message


class ExtraOptions(QWidget):
    """A control stays in sight once it has appeared, so that the choice can be taken back."""

    changed = Signal()

    def __init__(self, only: Collection[str] = ()) -> None:
        """With `only`, the controls of other flags never appear."""
        super().__init__()
        self._only = only
        self.empty_ann = QCheckBox(
            tr("Confirm the records without entities: someone has read them and found none")
        )
        self.decode_html = QCheckBox(tr("Turn HTML references such as &&nbsp; into characters"))
        self.keep_markup = QCheckBox(tr("What looks like labels in the text is part of the text"))
        self.include_purged = QCheckBox(tr("Also import the records that were purged"))
        self.skip_bad = QCheckBox(tr("Skip what has problems, and import the rest"))
        self.offsets = combo_box(
            [
                (tr("Not chosen"), None),
                (tr("Characters (made by a script)"), "characters"),
                (tr("UTF-16 units (made by doccano or another web page)"), "utf-16"),
            ]
        )
        self.labelled_by = QComboBox()
        self.text_field = QComboBox()
        self.tag_columns = CheckList()
        self.fields = CheckList()
        self._field_names: list[str] = []
        self._rows: dict[str, tuple[str, QWidget]] = {
            "--text-column": (tr("The text is in the field"), self.text_field),
            "--tag-column": (tr("Read the tags of"), self.tag_columns),
            "--labelled-by": (tr("Read the labels of"), self.labelled_by),
            "--offsets": (tr("Offsets count"), self.offsets),
            "--drop-column": (tr("Fields to keep"), self.fields),
            "--empty-ann": ("", self.empty_ann),
            "--decode-html": ("", self.decode_html),
            "--keep-markup": ("", self.keep_markup),
            "--include-purged": ("", self.include_purged),
            "--skip-bad": ("", self.skip_bad),
        }
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.ExpandingFieldsGrow)
        for caption, control in self._rows.values():
            if caption:
                self._form.addRow(caption, control)
            else:
                self._form.addRow(control)
        for check in self.findChildren(QCheckBox):
            check.clicked.connect(self.changed)
        for box in (self.offsets, self.labelled_by, self.text_field):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.activated.connect(self.changed)
        for checks in (self.tag_columns, self.fields):
            checks.changed.connect(self.changed)
        self.reset()

    @property
    def flags(self) -> Iterable[str]:
        """The command-line flags that these controls stand for."""
        return self._rows.keys()

    def reset(self) -> None:
        """Hide every control and forget its choice."""
        for check in self.findChildren(QCheckBox):
            check.setChecked(False)
        for box in (self.labelled_by, self.text_field):
            box.clear()
            box.addItem(tr("Not chosen"), None)
        self.offsets.setCurrentIndex(0)
        self.tag_columns.clear()
        self.fields.clear()
        for _, control in self._rows.values():
            self._form.setRowVisible(control, False)
        self.hide()

    def skip_problems(self) -> None:
        self.skip_bad.setChecked(True)
        self._show("--skip-bad")

    def applied_to(self, request: ImportRequest) -> ImportRequest:
        """Return the request with the choices that were made here."""
        table, text_field = request.options.table, self.text_field.currentData()
        table = replace(
            table,
            text_columns=(text_field,) if text_field else table.text_columns,
            kept_columns=(*table.kept_columns, *self.fields.newly_checked),
            dropped_columns=(*table.dropped_columns, *self.fields.newly_unchecked),
        )
        options = replace(
            request.options,
            table=table,
            skip_bad=self.skip_bad.isChecked(),
            empty_ann="confirmed" if self.empty_ann.isChecked() else "unread",
            tag_columns=tuple(map(int, self.tag_columns.newly_checked)),
            labelled_by=self.labelled_by.currentData(),
            offsets=self.offsets.currentData(),
            keep_markup=self.keep_markup.isChecked(),
            decode_html=self.decode_html.isChecked(),
        )
        return replace(request, options=options, include_purged=self.include_purged.isChecked())

    def show_for(self, preview: Preview) -> None:
        """Show the controls for the problems, annotators and fields that a preview found."""
        self._field_names = [name for record in preview.records for name in record.metadata]
        if preview.findings.problems and preview.records:
            self._show("--skip-bad")
        if len(preview.annotators) > 1:
            _add_choices(self.labelled_by, preview.annotators)
            self._show("--labelled-by")
        if preview.table is None:
            for notice in preview.findings.notices:
                if notice.what is FIELDS_LEFT_OUT.what:
                    self._add_fields(notice.instances, checked=False)
            self._add_fields(self._field_names, checked=True)

    def show_advised(self, messages: Iterable[Message], *, is_table: bool) -> None:
        """Show the controls that the messages advise. A table's columns have their own chooser."""
        for message in messages:
            for flag, values in advised_flags(message):
                if flag in self._rows and not (
                    is_table and flag in ("--text-column", "--drop-column")
                ):
                    self._offer(flag, values)

    def _offer(self, flag: str, values: Mapping[str, object]) -> None:
        """Show a control, with the choices that the message names."""
        if flag == "--text-column":
            _add_choices(self.text_field, _items(values.get("fields")))
            # A text that was not chosen is kept as metadata, so those fields are candidates too.
            _add_choices(self.text_field, self._field_names)
        elif flag == "--labelled-by":
            _add_choices(self.labelled_by, _items(values.get("names")))
        elif flag == "--tag-column":
            for number in _items(values.get("columns")):
                self.tag_columns.add(tr("column {n}", n=number), number, checked=False)
        elif flag == "--drop-column" and "key" in values:
            self._add_fields([str(values["key"])], checked=True)
        self._show(flag)

    def _add_fields(self, names: Iterable[str], *, checked: bool) -> None:
        for name in dict.fromkeys(names):
            self.fields.add(name, name, checked=checked)
            self._show("--drop-column")

    def _show(self, flag: str) -> None:
        if not self._only or flag in self._only:
            self._form.setRowVisible(self._rows[flag][1], True)
            self.show()


def _items(value: object) -> list[str]:
    return list(map(str, value.values)) if isinstance(value, Listed) else []


def _add_choices(box: QComboBox, names: Iterable[str]) -> None:
    for name in names:
        if box.findData(name) < 0:
            box.addItem(name, name)
