"""Where a suggestion comes from, and what to call that in the window and in reports."""

from dataclasses import dataclass

from cner_model.text import Message


@dataclass(frozen=True, slots=True, kw_only=True)
class SuggestionSource:
    name: str
    """Stored with every decision and accepted annotation, so it must never change."""
    description: Message
    """For a suggestion's tooltip and details."""
    history: Message
    """Ends the line “Marked “头痛” as Symptom, …” in an entity's history."""
    tag: Message | None = None
    """A short word on the canvas, for a suggestion that has no confidence."""
    report_title: Message | None = None
    """Its row in the lead's report on suggestions. Without one it is not counted."""
    is_complete: bool = False
    """It gives a person's whole labelling of the sentence, to which nothing is added."""
    can_be_muted: bool = True
    """False for labels that someone gave to this very sentence, whatever their words."""
