"""Choose the commands that suit the selection, for the action bar and the context menu."""

from app.gui.common.attributes import has_long_list
from app.gui.editor.state import EditorState
from app.workflow.annotation.relations import can_reverse, fitting
from app.workflow.suggestions.annotations import Annotation, RelationView


def relevant_commands(state: EditorState) -> list[str]:
    """Return the ids of the commands that suit the selection, the most useful first."""
    selection, selected, view = state.selection, state.selected_annotation, state.view
    if selection.text_ranges:
        joins = bool(selection.added_keys or (selected and not selection.just_edited))
        return [*["join"] * joins, "add_fragment", "pin", "deselect"]
    if relation := state.selected_relation:
        return _for_relation(state, relation)
    if selected and selected.suggested:
        return ["accept", "delete", *_layers(state, selected), "split", "next_suggestion", "never"]
    if selection.pinned:
        return ["deselect"]
    if selected:
        cuts = "remove_fragment" if len(selected.entity.fragments) > 1 else "split"
        return ["delete", *_layers(state, selected), cuts, "pin", "next_entity"]
    if view is None or not view.annotations:
        return []
    suggested = bool(view.suggestions) or any(one.suggested for one in view.relations)
    return [
        *["next_suggestion", "clear"] * suggested,
        "next_entity",
        *["next_relation"] * bool(view.relations),
    ]


def _for_relation(state: EditorState, relation: RelationView) -> list[str]:
    others = fitting(state.session, relation.head, relation.tail)
    applies = {
        "accept": relation.suggested,
        "delete": True,
        "reverse": can_reverse(state.session, relation),
        "retype": any(one.type.id != relation.type for one in others),
        "next_relation": True,
    }
    return [name for name, is_relevant in applies.items() if is_relevant]


def _layers(state: EditorState, selected: Annotation) -> list[str]:
    if state.page is None:
        return []
    label = state.page.captions.label_of(selected.entity)
    applies = {
        "link": bool(state.page.captions.linkable_labels(label.id)),
        "find_code": label.id in state.session.layer_settings.coded_labels,
        "find_value": has_long_list(label),
    }
    return [name for name, is_relevant in applies.items() if is_relevant]
