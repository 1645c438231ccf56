"""Edits to the ruling, for when no version is right. The keys are those of the main window."""

from collections.abc import Sequence
from dataclasses import replace

from app.gui.adjudication.state import Hearing
from app.gui.canvas.sentence_layout import Grip
from app.gui.common.attributes import Choice, choices_of
from cner_model.text import Entity, Fragment, Label, Mention, Message
from cner_model.text.spans import canonical, share_a_character, without

_NOTHING_IN_HAND = Message("Select characters or click an entity in the ruling first.")


def apply_label(hearing: Hearing, label: Label) -> None:
    """Make an entity of the selection, or relabel the one in hand."""
    if hearing.dispute is None:
        return
    if fragments := canonical(hearing.dispute.text, hearing.selection.fragments):
        same = [one for one in _in_hand(hearing) if one.fragments == fragments]
        _put(hearing, same, [_relabelled(same[0], label) if same else Entity(label.id, fragments)])
    else:
        held = _in_hand(hearing)
        _put(hearing, held, [_relabelled(entity, label) for entity in held])


def toggle_choice(hearing: Hearing, choice: Choice) -> None:
    fitting = {label.id for label in hearing.session.labels if choice in choices_of(label)}
    held = [entity for entity in _in_hand(hearing) if entity.label in fitting]

    def toggled(entity: Entity) -> Entity:
        values = dict(entity.attributes)
        if values.pop(choice.attribute, None) != choice.value:
            values[choice.attribute] = choice.value
        return replace(entity, attributes=values)

    _put(hearing, held, list(map(toggled, held)))


def delete(hearing: Hearing) -> None:
    _put(hearing, _in_hand(hearing), [])


def move_edge(hearing: Hearing, grip: Grip, to: Fragment) -> None:
    entity = grip.mark.entity
    spans = (*without(entity.fragments, grip.fragment), to)
    if hearing.dispute and (fragments := canonical(hearing.dispute.text, spans)):
        _put(hearing, [entity], [replace(entity, fragments=fragments)])


def _in_hand(hearing: Hearing) -> list[Entity]:
    chosen, entities = hearing.selection, hearing.stand.ruling.entities if hearing.stand else ()
    if chosen.loose:
        return [one for one in entities if share_a_character(one.fragments, chosen.loose)]
    return [one for one in entities if (one.label, one.fragments) == chosen.picked]


def _relabelled(entity: Entity, label: Label) -> Entity:
    names = {attribute.name for attribute in label.attributes}
    values = {name: value for name, value in entity.attributes.items() if name in names}
    return replace(entity, label=label.id, attributes=values)


def _put(hearing: Hearing, removed: Sequence[Entity], added: Sequence[Entity]) -> None:
    stand, dispute = hearing.stand, hearing.dispute
    if not (stand and dispute and (removed or added)):
        hearing.hint = _NOTHING_IN_HAND
        return
    span = dispute.sentence.span
    if not all(span.start <= entity.start < span.end for entity in added):
        hearing.hint = Message("An entity must start in the disputed sentence.")
        return
    hearing.amend(stand.ruling.editing(removed, added))
    hearing.selection = hearing.selection.restarted(hearing.selection.caret)
    for entity in added[:1]:
        hearing.selection = hearing.selection.picking(Mention(entity.label, entity.fragments))
