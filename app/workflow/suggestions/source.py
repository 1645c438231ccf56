"""Where a suggestion comes from, and what to call that in the window and in reports."""

from dataclasses import dataclass

from cner_model.text import Message


@dataclass(frozen=True, slots=True, kw_only=True)
class SuggestionSource:
    """One origin of suggestions, with its captions and the rules that apply to it."""

    name: str
    """Stored with every decision and accepted annotation, so it must never change."""
    description: Message
    """The text of a suggestion's tooltip and details."""
    history: Message
    """Ends the line “Marked “头痛” as Symptom, …” in an entity's history."""
    tag: Message | None = None
    """A short word on the canvas, for a suggestion that has no confidence."""
    report_title: Message | None = None
    """Its row in the lead's report on suggestions. Without one it is not counted."""
    is_complete: bool = False
    """True if it gives a person's labelling of the whole sentence, to which nothing is added."""
    can_be_muted: bool = True
    """False if muted terms do not hide it, because someone labelled this very sentence."""
    overrules_models: bool = False
    """True if its codes replace those of a model, which in a pack are older."""
