"""The dialog for the project's labels and guideline."""

from functools import partial
from itertools import count

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.labels.definition_editor import DefinitionEditor
from app.gui.labels.label_form import LabelForm
from app.gui.search.dialog import open_search
from app.gui.theme import swatch
from app.gui.widgets.controls import button, row_of
from app.workflow.annotation.label_editing import (
    label_usage,
    merge_labels,
    remove_label,
    save_label,
)
from app.workflow.annotation.search import SearchQuery
from app.workflow.core.labels import with_free_colour_and_key
from cner_model.text import Label


class LabelEditor(DefinitionEditor):
    """Adds, edits, merges and removes labels. It saves on Done and on moving to another label."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context, tr("Labels and guideline"))
        fit_to_screen(self, 860, 540)
        self._editing: Label | None = None
        self._listed: list[Label] = []
        self.labels, self.form = QListWidget(), LabelForm()
        self.labels.setFixedWidth(240)
        self.labels.currentRowChanged.connect(self._switch)
        self.recheck = button(tr("Send sentences back…"), self._recheck)
        grid = QGridLayout(self)
        grid.setSpacing(10)
        grid.addWidget(self.labels, 0, 0)
        grid.addWidget(self.form, 0, 1)
        actions = row_of([self.add, self.merge, self.remove], [self.recheck, self.finish])
        grid.addLayout(actions, 1, 0, 1, 2)
        self._list(None)

    def reject(self) -> None:
        question = tr("This label has changes that are not saved.")
        if not self.form.is_edited or ask(self, question, tr("Discard")):
            super().reject()

    def _list(self, chosen_id: str | None) -> None:
        known = self._listed = self._session.labels
        with self._session.project.read() as connection:
            self._usage = label_usage(connection)
        row = next((row for row, label in enumerate(known) if label.id == chosen_id), 0)
        with QSignalBlocker(self.labels):
            self.labels.clear()
            for label in known:
                text = f"{label.name}  ({self._usage.get(label.id, 0)})"
                self.labels.addItem(QListWidgetItem(swatch(label.colour), text))
            self.labels.setCurrentRow(row)
        self._editing = known[row] if known else None
        self.form.show_label(self._editing or Label("", ""))
        for widget in (self.form, self.remove, self.recheck):
            widget.setEnabled(bool(known))
        self.merge.setEnabled(len(known) > 1)

    def _switch(self, row: int) -> None:
        wanted, editing = self._listed[row], self._editing
        if self._save():
            self._list(wanted.id)
        elif editing:
            with QSignalBlocker(self.labels):
                self.labels.setCurrentRow(self._listed.index(editing))

    def _save(self) -> bool:
        if self._editing is None or not self.form.is_edited:
            return True
        label = self.form.label()
        return self._run(partial(save_label, self._session, label, self._editing.id), label.id)

    def _add(self) -> None:
        if not self._save():
            return
        known = self._session.labels
        drafts = (Label(f"Label{n}", tr("Label {number}", number=n)) for n in count(len(known) + 1))
        draft = next(
            one for one in drafts if all(one.id != old.id and one.name != old.name for old in known)
        )
        label = with_free_colour_and_key(draft, known)
        if self._run(partial(save_label, self._session, label, None), label.id):
            self.form.name.setFocus()
            self.form.name.selectAll()

    def _merge(self) -> None:
        if not (self._save() and (source := self._editing)):
            return
        others = {label.name: label.id for label in self._session.labels if label != source}
        prompt = tr(
            "Move this label's entities ({count}) to the label below, and remove it.\nYou "
            "can undo this.",
            count=self._usage.get(source.id, 0),
        )
        if target := self._choose(tr("Merge labels"), prompt, others):
            self._run(partial(merge_labels, self._session, source.id, target), target)

    def _remove(self) -> None:
        if label := self._editing:
            self._run(lambda _: remove_label(self._session, label.id), None)

    def _recheck(self) -> None:
        if self._save() and (label := self._editing):
            # A new label has no entities yet, so any confirmed sentence may lack one.
            query = SearchQuery(
                label=label.id if self._usage.get(label.id) else None, confirmed=True
            )
            self.accept()
            open_search(self._context, query)
