"""A drop-down list of the values of every attribute."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox

from app.gui.common.attributes import AttributeChoice, attribute_name, choices_of
from app.gui.common.i18n import tr
from cner_model.text import Label


class AttributeBox(QComboBox):
    """Offers each value, and each attribute unset. It hides itself if there is no attribute."""

    def __init__(self, no_choice: str = "") -> None:
        super().__init__()
        self._no_choice = no_choice
        self._choices: list[AttributeChoice | None] = []
        self.setMaximumWidth(210)

    @property
    def chosen(self) -> AttributeChoice | None:
        return self._choices[self.currentIndex()] if self._choices else None

    def choose(self, choice: tuple[str, str] | None) -> None:
        self.setCurrentIndex(next((at for at, one in enumerate(self._choices) if one == choice), 0))

    def list_values(self, labels: Sequence[Label]) -> None:
        """List the labels' values again, keeping the choice if it is still there."""
        chosen, values = self.chosen, [one for label in labels for one in choices_of(label)]
        texts: dict[AttributeChoice | None, str] = (
            {None: self._no_choice} if self._no_choice else {}
        )
        for name in dict.fromkeys(one.attribute for one in values):
            # The value comes first, so that typing its first letters finds it in a long list.
            title = attribute_name(name)
            texts |= {
                one: title if one.name == title else f"{one.name} ({title})"
                for one in values
                if one.attribute == name
            }
            texts[AttributeChoice(name, "")] = tr("No value ({attribute})", attribute=title)
        self._choices = list(texts)
        self.clear()
        self.addItems(list(texts.values()))
        self.choose(chosen)
        self.setVisible(bool(values))
