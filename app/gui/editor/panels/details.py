"""The panel to the right of the canvas."""

from collections.abc import Callable
from functools import cache, partial
from itertools import groupby

from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from app.gui.common.attributes import attribute_name, choice_keys, choices_of
from app.gui.common.captions import origin
from app.gui.common.i18n import tr
from app.gui.editor.commands.entities import choice_command
from app.gui.editor.panels.guideline import Guideline
from app.gui.editor.panels.note_field import NoteField
from app.gui.editor.state import EditorState
from app.gui.theme import plain_label, styled
from app.gui.widgets.elided_label import ElidedLabel
from app.gui.widgets.flow import Flow
from app.gui.widgets.key_button import KeyButton
from app.workflow.annotation.browse import model_number
from app.workflow.annotation.entities import set_note
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Fragments

_LONGEST_QUOTE = 200


class DetailsPanel(QFrame):
    """Shows the selected entity, its attributes and its note, above the guideline.

    The layout stays the same whatever is selected, so that each part is easy to find.
    """

    def __init__(self, editor_state: EditorState, run: Callable[[str], None]) -> None:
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
        self.guideline = Guideline(labels)
        self.buttons = {one: KeyButton(one.name, key) for one, key in choice_keys(labels).items()}
        for choice, button in self.buttons.items():
            button.on_click(partial(run, choice_command(choice)))
        top = QVBoxLayout()
        top.setContentsMargins(14, 10, 12, 4)
        top.setSpacing(4)
        for widget in (self.words, self.origin, *self._attribute_rows(), self.note):
            top.addWidget(widget)
        top.addSpacing(10)
        top.addWidget(plain_label(tr("Guideline"), "heading"))
        layout = QVBoxLayout(styled(self, "bar"))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addWidget(self.guideline, 1)
        self.setMinimumWidth(210)

    def refresh(self) -> None:
        editor_state, selection = self._editor_state, self._editor_state.selection
        selected_annotation = None if selection.text_ranges else editor_state.selected_annotation
        if selected_annotation:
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
        self.guideline.highlight(selected_annotation.entity.label if selected_annotation else None)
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
            button.set_chosen(values == {choice.value})
