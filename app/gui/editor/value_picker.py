"""The dialog that finds a value in an attribute's long list."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from app.gui.common.attributes import AttributeChoice, attribute_name
from app.gui.common.i18n import tr
from app.gui.common.screen import fit_to_screen
from app.gui.widgets.code_picker import CodePicker
from cner_model.codes.terminology import Concept, Terminology


def pick_value(
    parent: QWidget, term: str, choices: Sequence[AttributeChoice]
) -> AttributeChoice | None:
    """Let the user choose one of the values for an entity's text."""
    picker = ValuePicker(parent, term, choices)
    chosen = picker.choices.get(picker.chosen) if picker.exec() and picker.chosen else None
    picker.deleteLater()
    return chosen


class ValuePicker(CodePicker):
    """Searches attribute values as if they were a terminology, so pinyin initials work too."""

    def __init__(self, parent: QWidget, term: str, choices: Sequence[AttributeChoice]) -> None:
        distinct = list(dict.fromkeys(choices))
        table = Terminology("", ((f"{one.attribute}\t{one.value}", one.name) for one in distinct))
        self.choices = dict(zip(table.concepts, distinct, strict=True))
        super().__init__(parent, [table], term, table.concepts)
        self.setWindowTitle(tr("Choose a value"))
        self.field.setPlaceholderText(tr("Type part of a value, or pinyin initials"))
        self.add_button.setText(tr("Set value"))
        fit_to_screen(self, 440, 420)

    def _first_column(self, concept: Concept) -> str:
        return attribute_name(self.choices[concept].attribute)
