"""The dialog in which the lead names groups, and picks or types their terms and codes."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QWidget,
)

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.import_export.controls import set_up_dialog
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.study.columns import Column, member_pattern
from app.workflow.study.groups import load_groups, save_groups, split_members
from cner_model.codes.terminology import folded

_VALUE = Qt.ItemDataRole.UserRole
_MOST_SHOWN = 500


class GroupEditor(QDialog):
    """A found concept is ticked if the current group covers it."""

    def __init__(self, parent: QWidget, context: WindowContext, found: Iterable[Column]) -> None:
        super().__init__(parent)
        self._context = context
        self._found: dict[str, Column] = {}
        for column in found:
            if column.kind != "group":
                self._found.setdefault(folded(column.members[0]), column)
        set_up_dialog(self, tr("Groups"))
        fit_to_screen(self, 980, 560)
        self.groups = QListWidget()
        self.name = QLineEdit(placeholderText=tr("The column's name"))
        self.members = QPlainTextEdit(tabChangesFocus=True)
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.concepts = QListWidget()
        self._lay_out()
        self.groups.currentItemChanged.connect(self._show_group)
        self.name.textEdited.connect(self._store)
        self.members.textChanged.connect(self._store)
        self.search.textChanged.connect(self._list_concepts)
        self.concepts.itemChanged.connect(self._pick)
        self._list_concepts()
        for name, members in load_groups(context.session.project).items():
            self.add_group(name, "\n".join(members))
        if not self.groups.count():
            self.add_group()

    def add_group(self, name: str = "", members: str = "") -> None:
        item = QListWidgetItem(name or tr("New group"), self.groups)
        item.setData(_VALUE, (name, members))
        self.groups.setCurrentItem(item)
        self.name.setFocus()

    def save(self) -> None:
        typed = (self.groups.item(row).data(_VALUE) for row in range(self.groups.count()))
        groups = [(name.strip(), self._members_in(text)) for name, text in typed]
        with showing_errors(self):
            change = save_groups(self._context.session, [one for one in groups if any(one)])
            self._context.apply_change(change)
            self.accept()

    def _lay_out(self) -> None:
        hint = tr("One term or code on each line. * stands for any text, as in E11* or *糖尿病*.")
        grid = QGridLayout(self)
        headings = (tr("Groups"), tr("Name, terms and codes"), tr("Concepts found (patients)"))
        for place, heading in enumerate(headings):
            grid.addWidget(plain_label(heading, "heading"), 0, place)
            grid.setColumnStretch(place, (2, 3, 3)[place])
        grid.addWidget(self.groups, 1, 0, 2, 1)
        changes = [button(tr("New group"), self.add_group), button(tr("Remove"), self._remove)]
        grid.addLayout(row_of(changes, []), 3, 0)
        grid.addWidget(self.name, 1, 1)
        grid.addWidget(self.members, 2, 1)
        grid.addWidget(plain_label(hint, "muted", wrap=True), 3, 1)
        grid.addWidget(self.search, 1, 2)
        grid.addWidget(self.concepts, 2, 2, 2, 1)
        closing = [button(tr("Save"), self.save, "primary"), button(tr("Cancel"), self.reject)]
        grid.addLayout(row_of([], closing), 4, 0, 1, 3)

    def _members_in(self, text: str) -> list[str]:
        """Split typed lists, but not a found term such as 1,6-二磷酸果糖."""
        lines = map(str.strip, text.splitlines())
        return [
            member
            for line in lines
            for member in ([line] if folded(line) in self._found else split_members(line))
        ]

    def _remove(self) -> None:
        self.groups.takeItem(self.groups.currentRow())
        if not self.groups.count():
            self.add_group()

    def _show_group(self, item: QListWidgetItem | None) -> None:
        if item:
            name, members = item.data(_VALUE)
            self.name.setText(name)
            self.members.setPlainText(members)

    def _store(self) -> None:
        item = self.groups.currentItem()
        item.setData(_VALUE, (self.name.text(), self.members.toPlainText()))
        item.setText(self.name.text().strip() or tr("New group"))
        self._tick_concepts()

    def _list_concepts(self) -> None:
        wanted = folded(self.search.text())
        keys = [
            key
            for key, column in self._found.items()
            if any(wanted in folded(word) for word in (column.heading, *column.words))
        ]
        self.concepts.clear()
        for key in keys[:_MOST_SHOWN]:
            column = self._found[key]
            item = QListWidgetItem(f"{column.heading}  ({column.patients.total():,})")
            item.setData(_VALUE, key)
            self.concepts.addItem(item)
        self._tick_concepts()

    def _tick_concepts(self) -> None:
        covered = member_pattern(self._members_in(self.members.toPlainText()))
        self.concepts.blockSignals(True)
        for item in map(self.concepts.item, range(self.concepts.count())):
            is_covered = any(map(covered.match, self._found[item.data(_VALUE)].names))
            item.setCheckState(Qt.CheckState.Checked if is_covered else Qt.CheckState.Unchecked)
        self.concepts.blockSignals(False)

    def _pick(self, item: QListWidgetItem) -> None:
        column = self._found[item.data(_VALUE)]
        members = self._members_in(self.members.toPlainText())
        members = [one for one in members if folded(one) not in column.names]
        if item.checkState() == Qt.CheckState.Checked:
            members.append(column.members[0])
            self.name.setText(self.name.text() or column.members[-1])
        self.members.setPlainText("\n".join(members))
