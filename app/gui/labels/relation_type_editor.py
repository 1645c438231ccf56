"""The dialog for the project's relation types."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QListWidget

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, choose, showing_errors
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.common.tasks import run_task
from app.gui.labels.definition_editor import DefinitionEditor
from app.gui.labels.relation_type_form import RelationTypeForm
from app.gui.theme import plain_label
from app.gui.widgets.controls import row_of
from app.workflow.annotation.relation_type_editing import (
    count_affected,
    merge_relation_types,
    remove_relation_type,
    save_relation_type,
)
from app.workflow.core.relation_types import relation_type_usage
from cner_model.text import RelationType


class RelationTypeEditor(DefinitionEditor):
    """Adds, edits, merges and removes types. It saves on Done and on moving to another type."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context, tr("Relation types"))
        fit_to_screen(self, 820, 540)
        self._listed: list[RelationType] = []
        self._row = 0
        """The row in the form. The one after the stored types is a new type."""
        self.types, self.form = QListWidget(), RelationTypeForm()
        self.types.setFixedWidth(220)
        self.types.currentRowChanged.connect(self._switch)
        hint = tr(
            "A relation leads from one entity to another, such as from a symptom to its site. "
            "Annotators are offered only the types that fit the two labels."
        )
        grid = QGridLayout(self)
        grid.setSpacing(10)
        grid.addWidget(plain_label(hint, "muted", wrap=True), 0, 0, 1, 2)
        grid.addWidget(self.types, 1, 0)
        grid.addWidget(self.form, 1, 1)
        grid.addLayout(row_of([self.add, self.merge, self.remove], [self.finish]), 2, 0, 1, 2)
        self._list(next((one.id for one in self._session.relation_types), None))

    def reject(self) -> None:
        question = tr("This relation type has changes that are not saved.")
        if not self.form.is_edited or ask(self, question, tr("Discard")):
            super().reject()

    @property
    def _editing(self) -> RelationType | None:
        return self._listed[self._row] if self._row < len(self._listed) else None

    def _list(self, chosen_id: str | None) -> None:
        """List the types, and show the chosen one or else an empty form for a new one."""
        known = self._listed = list(self._session.relation_types)
        with self._session.project.read() as connection:
            self._usage = relation_type_usage(connection)
        self._row = next((row for row, one in enumerate(known) if one.id == chosen_id), len(known))
        with QSignalBlocker(self.types):
            self.types.clear()
            self.types.addItems([f"{one.name}  ({self._usage.get(one.id, 0)})" for one in known])
            if self._editing is None:
                self.types.addItem(tr("New relation type"))
            self.types.setCurrentRow(self._row)
        self.form.show_type(self._editing or RelationType(""), self._session.labels)
        self.merge.setEnabled(self._editing is not None and len(known) > 1)
        self.remove.setEnabled(bool(known))
        if self._editing is None:
            self.form.name.setFocus()

    def _switch(self, row: int) -> None:
        wanted = self._listed[row].id if row < len(self._listed) else None
        if self._save():
            self._list(wanted)
        else:
            with QSignalBlocker(self.types):
                self.types.setCurrentRow(self._row)

    def _save(self) -> bool:
        if not self.form.is_edited:
            return True
        with showing_errors(self):
            new, was = self.form.relation_type(), self._editing.id if self._editing else None
            counting = partial(count_affected, self._session, new, was)
            count = run_task(self, self.windowTitle(), lambda _: counting(), session=self._session)
            if count is not None and (reopen := self._reopens(new, count)) is not None:
                work = partial(save_relation_type, self._session, new, was, reopen=reopen)
                return self._run(work, new.id)
        return False

    def _reopens(self, new: RelationType, count: int) -> bool | None:
        """Ask whether to offer the affected sentences again. None means that it was cancelled."""
        if not count:
            return True
        question = tr(
            "Sentences whose relations are confirmed, and in which “{type}” could now apply: "
            "{count}.\nOffer them again, with their relations kept? Otherwise they count as "
            "having no such relation.",
            type=new.name,
            count=count,
        )
        chosen = choose(self, question, [tr("Offer them again"), tr("They have none")])
        return None if chosen is None else chosen == 0

    def _add(self) -> None:
        if self._save():
            self._list(None)

    def _merge(self) -> None:
        if not (self._save() and (source := self._editing)):
            return
        others = {one.name: one.id for one in self._listed if one != source}
        prompt = tr(
            "Give this type's relations ({count}) the type below, and remove it.\nYou can undo "
            "this.",
            count=self._usage.get(source.id, 0),
        )
        if target := self._choose(tr("Merge relation types"), prompt, others):
            self._run(partial(merge_relation_types, self._session, source.id, target), target)

    def _remove(self) -> None:
        old = self._editing
        other = next((one.id for one in self._listed if one != old), None)
        if old:
            self._run(lambda _: remove_relation_type(self._session, old.id), other)
        else:
            self._list(other)
