"""Edits to the ruling, for when no version is right. The keys are those of the main window."""

from collections.abc import Sequence
from dataclasses import replace

from app.gui.adjudication.state import AdjudicationState
from app.gui.canvas.sentence_layout import EdgeHandle
from app.gui.common.attributes import AttributeChoice, choices_of
from cner_model.text import Entity, Fragment, Label, Mention, Message
from cner_model.text.spans import canonical, share_a_character, without

_NOTHING_IN_HAND = Message("Select characters or click an entity in the ruling first.")


def apply_label(adjudication: AdjudicationState, label: Label) -> None:
    """Make an entity of the selection, or relabel the one in hand."""
    if adjudication.dispute is None:
        return
    if fragments := canonical(adjudication.dispute.text, adjudication.selection.fragments):
        same = [one for one in _in_hand(adjudication) if one.fragments == fragments]
        _put(
            adjudication,
            same,
            [_relabelled(same[0], label) if same else Entity(label.id, fragments)],
        )
    else:
        held = _in_hand(adjudication)
        _put(adjudication, held, [_relabelled(entity, label) for entity in held])


def toggle_choice(adjudication: AdjudicationState, choice: AttributeChoice) -> None:
    fitting = {label.id for label in adjudication.session.labels if choice in choices_of(label)}
    held = [entity for entity in _in_hand(adjudication) if entity.label in fitting]

    def toggled(entity: Entity) -> Entity:
        values = dict(entity.attributes)
        if values.pop(choice.attribute, None) != choice.value:
            values[choice.attribute] = choice.value
        return replace(entity, attributes=values)

    _put(adjudication, held, list(map(toggled, held)))


def delete(adjudication: AdjudicationState) -> None:
    _put(adjudication, _in_hand(adjudication), [])


def move_edge(adjudication: AdjudicationState, edge_handle: EdgeHandle, to: Fragment) -> None:
    entity = edge_handle.drawn.entity
    spans = (*without(entity.fragments, edge_handle.fragment), to)
    if adjudication.dispute and (fragments := canonical(adjudication.dispute.text, spans)):
        _put(adjudication, [entity], [replace(entity, fragments=fragments)])


def _in_hand(adjudication: AdjudicationState) -> list[Entity]:
    chosen, entities = (
        adjudication.selection,
        adjudication.position.ruling.entities if adjudication.position else (),
    )
    if chosen.text_ranges:
        return [one for one in entities if share_a_character(one.fragments, chosen.text_ranges)]
    return [one for one in entities if (one.label, one.fragments) == chosen.selected_key]


def _relabelled(entity: Entity, label: Label) -> Entity:
    names = {attribute.name for attribute in label.attributes}
    values = {name: value for name, value in entity.attributes.items() if name in names}
    return replace(entity, label=label.id, attributes=values)


def _put(
    adjudication: AdjudicationState, removed: Sequence[Entity], added: Sequence[Entity]
) -> None:
    position, dispute = adjudication.position, adjudication.dispute
    if not (position and dispute and (removed or added)):
        adjudication.hint = _NOTHING_IN_HAND
        return
    span = dispute.sentence.span
    if not all(span.start <= entity.start < span.end for entity in added):
        adjudication.hint = Message("An entity must start in the disputed sentence.")
        return
    adjudication.amend(position.ruling.editing(removed, added))
    adjudication.selection = adjudication.selection.cleared(adjudication.selection.caret)
    for entity in added[:1]:
        adjudication.selection = adjudication.selection.with_entity_selected(
            Mention(entity.label, entity.fragments)
        )
