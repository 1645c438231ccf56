"""The actions behind the keys that move the caret and select text or entities."""

from collections.abc import Callable
from dataclasses import replace

from app.gui.canvas import caret
from app.gui.canvas.selection import key_of, next_entity
from app.gui.editor import relation_actions
from app.gui.editor.state import EditorState, StateChange
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Entity, Message
from cner_model.text.records import reading_position

CaretStep = Callable[[str, int, int], int]


def move_caret(
    editor_state: EditorState, caret_step: CaretStep, step: int, *, extend: bool = False
) -> None:
    if not (editor_state.page and editor_state.page.spans):
        return
    selection = editor_state.selection
    if selection.anchor != selection.caret and not extend:
        offset = selection.active_range[step > 0]
    else:
        offset = caret_step(editor_state.page.text, selection.caret, step)
    put_caret(
        editor_state, caret.within_sentences(editor_state.page.spans, offset, step), extend=extend
    )


def move_to_edge(editor_state: EditorState, *, is_end: bool, extend: bool = False) -> None:
    if sentence := editor_state.sentence:
        put_caret(editor_state, sentence.span[is_end], extend=extend)


def put_caret(editor_state: EditorState, offset: int, *, extend: bool = False) -> None:
    """Move the caret. Its sentence becomes the current one, unless text is being selected."""
    if not (editor_state.page and (sentence := editor_state.sentence)):
        return
    stays = extend or sentence.span.start <= offset <= sentence.span.end
    index = editor_state.index if stays else caret.sentence_at(editor_state.page.spans, offset)
    selection = editor_state.selection.moved(offset, extend=extend)
    editor_state.select(
        selection if stays else replace(selection, selected_key=None), index, StateChange.CARET
    )


def select_sentence(editor_state: EditorState) -> None:
    if sentence := editor_state.sentence:
        start, end = sentence.span
        editor_state.select(editor_state.selection.cleared(start).moved(end, extend=True))


def add_fragment(editor_state: EditorState) -> None:
    """Keep the selected text, or else the selected entity, as a fragment."""
    selection = editor_state.selection
    if selection.anchor == selection.caret and selection.selected_key:
        editor_state.select(selection.with_entity_added(selection.selected_key))
    else:
        editor_state.select(selection.with_range_kept())


def pin(editor_state: EditorState) -> None:
    editor_state.select(editor_state.selection.with_pin_toggled())


def deselect(editor_state: EditorState) -> None:
    editor_state.select(editor_state.selection.deselected())


def cycle_entities(editor_state: EditorState, step: int) -> None:
    """Select the next or previous entity or suggestion in the sentence."""
    if found := next_entity(_in_sentence(editor_state), editor_state.selection.selected_key, step):
        select_entity(editor_state, found.entity)


def next_suggestion(editor_state: EditorState) -> None:
    select_suggestion_after(editor_state, editor_state.selected_annotation)


def select_suggestion_after(
    editor_state: EditorState, annotation: Annotation | None, *, wrap: bool = True
) -> None:
    """Select the sentence's next suggestion. Relations come after entities.

    With `wrap`, the first follows the last.
    """
    suggested = [one.entity for one in _in_sentence(editor_state) if one.suggested]
    relation = editor_state.selected_relation
    passed = reading_position(annotation.entity) if annotation else ()
    later = [one for one in suggested if reading_position(one) > passed and not relation]
    relations = relation_actions.suggested_after(editor_state, relation)
    if wrap and not (later or relations):
        later, relations = suggested, relation_actions.suggested_after(editor_state, None)
    if later:
        select_entity(editor_state, later[0])
    elif relations:
        relation_actions.select(editor_state, relations[0])
    elif wrap:
        editor_state.show_hint(
            Message("No suggestion is left in this sentence. Enter confirms it.")
        )


def _in_sentence(editor_state: EditorState) -> list[Annotation]:
    page = editor_state.page
    return page.annotations(editor_state.index) if page and editor_state.sentence else []


def select_entity(editor_state: EditorState, entity: Entity) -> None:
    """Select an entity of the current sentence, and put the caret at it."""
    # Kept fragments stay selected, so that several entities can be collected for a join.
    span = editor_state.sentence.span if editor_state.sentence else entity.extent
    start = min(max(entity.fragments[-1].start, span.start), span.end)
    moved = editor_state.selection.moved(start)
    selection = replace(moved, selected_key=key_of(entity), just_edited=False)
    editor_state.select(selection, update=StateChange.CARET)
