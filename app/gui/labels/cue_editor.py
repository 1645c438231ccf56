"""The dialog for cues, the words from which attribute values are proposed."""

import re
from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHeaderView, QTableWidgetItem, QVBoxLayout

from app.gui.common.attributes import attribute_name
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, cell_text, editable_table, row_of
from app.workflow.annotation.label_editing import save_cues
from cner.store.labels import load_cues
from cner_model.attributes.cues import DEFAULT_CUES, Cue

_BEFORE, _AFTER = 1, 2


class CueEditor(QDialog):
    """Edits the cues, with a row for each attribute value and one for words that end a cue."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Attribute cues"))
        fit_to_screen(self, 900, 400)
        self._context, project = context, context.session.project
        self._meanings = list(
            dict.fromkeys(
                (attribute.name, value)
                for label in context.session.labels
                for attribute in label.attributes
                for value in (*attribute.values, "")
            )
        )
        self.table = editable_table(
            [tr("Proposes"), tr("Words before the entity"), tr("Words after the entity")]
        )
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        explanation = (
            tr(
                "The nearest of these words in the same clause or list proposes a value for an "
                "entity. Separate words with commas."
            )
            if self._meanings
            else tr("No label has an attribute yet. Add one under Labels and guideline.")
        )
        defaults = button(
            tr("Restore defaults"), lambda: self._fill(DEFAULT_CUES[project.language])
        )
        self.save = button(tr("Save"), self._save, "primary")
        self.save.setEnabled(bool(self._meanings))
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(explanation, "muted", wrap=True))
        layout.addWidget(self.table)
        layout.addLayout(row_of([defaults], [button(tr("Cancel"), self.reject), self.save]))
        with project.read() as connection:
            self._fill(load_cues(connection, project.language))

    def _fill(self, cues: Sequence[Cue]) -> None:
        # No label has these values today, but one may later.
        self._unlisted = [cue for cue in cues if (cue.attribute, cue.value) not in self._meanings]
        words = defaultdict(list)
        for cue in cues:
            words[cue.attribute, cue.value, cue.follows].append(cue.text)
        self.table.setRowCount(len(self._meanings))
        for row, (name, value) in enumerate(self._meanings):
            value_name = attribute_name(value) or tr("nothing (ends earlier cues)")
            meaning = QTableWidgetItem(f"{attribute_name(name)}: {value_name}")
            meaning.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.table.setItem(row, 0, meaning)
            for column in (_BEFORE, _AFTER):
                typed = ", ".join(words[name, value, column == _AFTER])
                self.table.setItem(row, column, QTableWidgetItem(typed))

    def _save(self) -> None:
        cues = [
            Cue(word.strip(), name, value, column == _AFTER)
            for row, (name, value) in enumerate(self._meanings)
            for column in (_BEFORE, _AFTER)
            for word in re.split("[,，、]", cell_text(self.table, row, column))
            if word.strip()
        ]
        with showing_errors(self):
            self._context.apply_change(save_cues(self._context.session, cues + self._unlisted))
            self.accept()
