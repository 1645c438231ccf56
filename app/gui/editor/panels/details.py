"""The panel to the right of the canvas."""

from collections.abc import Callable
from functools import cache, partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTabWidget, QVBoxLayout, QWidget

from app.gui.common.attributes import attribute_name, choices_of, has_long_list, listed_choices
from app.gui.common.background import BackgroundRunner
from app.gui.common.captions import origin, percentage
from app.gui.common.i18n import tr
from app.gui.editor.commands.entities import choice_command
from app.gui.editor.panels.codes import CodesPanel
from app.gui.editor.panels.entity_list import EntityList
from app.gui.editor.panels.guideline import Guideline
from app.gui.editor.panels.note_field import NoteField
from app.gui.editor.state import EditorState
from app.gui.theme import styled
from app.gui.widgets.elided_label import ElidedLabel
from app.gui.widgets.flow import Flow
from app.gui.widgets.key_button import KeyButton
from app.workflow.annotation.browse import model_number
from app.workflow.annotation.entities import set_note
from app.workflow.suggestions.annotations import Annotation, RelationView
from cner_model.text import Fragments, Label, RelationType

_LONGEST_QUOTE = 200


class DetailsPanel(QFrame):
    """Shows the selected entity, its attributes, codes and note, above the guideline.

    The layout stays the same whatever is selected, so that each part is easy to find.
    """

    def __init__(
        self, editor_state: EditorState, run: Callable[[str], None], background: BackgroundRunner
    ) -> None:
        super().__init__()
        self._editor_state = editor_state
        self._model_number = cache(partial(model_number, editor_state.session))
        labels = editor_state.session.labels
        self.words, self.origin = ElidedLabel("subtitle"), ElidedLabel("muted")
        self.note = NoteField(
            lambda annotation, note: editor_state.apply(
                set_note(editor_state.session, annotation, note)
            )
        )
        self.note.setPlaceholderText(tr("Note (M)"))
        self.guideline = Guideline([*labels, *editor_state.session.relation_types])
        self.codes = CodesPanel(editor_state, run)
        self.entities = EntityList(editor_state, background)
        self.tabs = QTabWidget()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.addTab(self.guideline, tr("Guideline"))
        self.tabs.addTab(self.entities, tr("Entities"))
        self.find_value = KeyButton(tr("Find a value…"), ";")
        self.find_value.on_click(partial(run, "find_value"))
        self.buttons = {
            one: KeyButton(one.name, key) for one, key in listed_choices(labels).items()
        }
        for choice, button in self.buttons.items():
            button.on_click(partial(run, choice_command(choice)))
        top = QVBoxLayout()
        top.setContentsMargins(14, 10, 12, 4)
        top.setSpacing(4)
        values = *self._attribute_rows(), self.find_value
        for widget in (self.words, self.origin, *values, self.note, self.codes):
            top.addWidget(widget)
        self.find_value.setHidden(not any(map(has_long_list, labels)))
        layout = QVBoxLayout(styled(self, "bar"))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addWidget(self.tabs, 1)
        self.setMinimumWidth(210)

    def refresh(self) -> None:
        editor_state, selection = self._editor_state, self._editor_state.selection
        selected_annotation = None if selection.text_ranges else editor_state.selected_annotation
        relation = editor_state.selected_relation
        if relation:
            self._describe_relation(relation)
        elif selected_annotation:
            self._describe(
                self._quote(selected_annotation.entity.fragments),
                origin(selected_annotation, self._model_of(selected_annotation)),
            )
        elif selection.text_ranges:
            self._describe(self._quote(selection.fragments), tr("Press a label's key."))
        elif selection.pinned:
            self._describe(self._quote(selection.pinned) + "…", tr("Pinned. Select the rest."))
        else:
            self._describe(tr("Nothing selected"), tr("Drag over text, or click an entity."))
        self.note.show_note_of(selected_annotation)
        self.codes.refresh()
        if relation:
            self.guideline.highlight(RelationType, relation.type)
        else:
            label_id = selected_annotation.entity.label if selected_annotation else ""
            self.guideline.highlight(Label, label_id)
        self._show_values(
            editor_state.targets if selection.text_ranges or selected_annotation else []
        )

    def _attribute_rows(self) -> list[QWidget]:
        rows: list[QWidget] = []
        for name, choices in groupby(self.buttons, key=lambda choice: choice.attribute):
            title = ElidedLabel("heading")
            title.show_text(attribute_name(name))
            title.setMinimumHeight(26)
            rows += [title, Flow([self.buttons[choice] for choice in choices])]
        return rows

    def _model_of(self, annotation: Annotation) -> int | None:
        return (
            self._model_number(annotation.model_id)
            if annotation.model_id and not annotation.suggested
            else None
        )

    def _describe_relation(self, relation: RelationView) -> None:
        page = self._editor_state.page
        notes = [page.captions.type_name(relation.type) if page else ""]
        if relation.suggested and relation.confidence is not None:
            notes.append(tr("Suggested, {share} sure", share=percentage(relation.confidence)))
        ends = (self._quote(end.entity.fragments) for end in relation.ends)
        self._describe(" → ".join(ends), " · ".join(notes))

    def _describe(self, words: str, advice: str) -> None:
        self.words.show_text(words)
        self.origin.show_text(advice)

    def _quote(self, fragments: Fragments) -> str:
        text = self._editor_state.page.text if self._editor_state.page else ""
        return "…".join(fragment.of(text) for fragment in fragments)[:_LONGEST_QUOTE]

    def _show_values(self, items: list[Annotation]) -> None:
        choices_by_label = {
            label.id: choices_of(label) for label in self._editor_state.session.labels
        }
        for choice, button in self.buttons.items():
            values = {
                {**annotation.proposed, **annotation.entity.attributes}.get(choice.attribute)
                for annotation in items
                if choice in choices_by_label.get(annotation.entity.label, ())
            }
            button.setEnabled(bool(values))
            is_stored = any(choice.attribute in one.entity.attributes for one in items)
            button.set_chosen(values == {choice.value}, is_suggestion=not is_stored)
        self.find_value.setEnabled(any(choices_by_label.get(one.entity.label) for one in items))
