"""Select with the keyboard."""

from collections.abc import Callable
from dataclasses import replace

from app.gui.canvas import caret
from app.gui.canvas.content import DrawnEntity
from app.gui.canvas.selection import Selection, cycled
from app.gui.editor.state import EditorState, StateChange
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Message

Stride = Callable[[str, int, int], int]


def move_caret(
    editor_state: EditorState, stride: Stride, step: int, *, extend: bool = False
) -> None:
    if not (editor_state.page and editor_state.page.spans):
        return
    chosen = editor_state.selection
    if chosen.anchor != chosen.caret and not extend:
        offset = chosen.running[step > 0]
    else:
        offset = stride(editor_state.page.text, chosen.caret, step)
    put_caret(
        editor_state, caret.within_sentences(editor_state.page.spans, offset, step), extend=extend
    )


def move_to_edge(editor_state: EditorState, *, is_end: bool, extend: bool = False) -> None:
    if sentence := editor_state.sentence:
        put_caret(editor_state, sentence.span[is_end], extend=extend)


def put_caret(editor_state: EditorState, offset: int, *, extend: bool = False) -> None:
    """The focus follows the caret, except while it is stretching a selection."""
    if not (editor_state.page and (sentence := editor_state.sentence)):
        return
    stays = extend or sentence.span.start <= offset <= sentence.span.end
    index = editor_state.index if stays else caret.sentence_at(editor_state.page.spans, offset)
    chosen = editor_state.selection.moved(offset, extend=extend)
    editor_state.select(chosen if stays else replace(chosen, picked=None), index, StateChange.CARET)


def select_sentence(editor_state: EditorState) -> None:
    if sentence := editor_state.sentence:
        start, end = sentence.span
        editor_state.select(editor_state.selection.restarted(start).moved(end, extend=True))


def add_fragment(editor_state: EditorState) -> None:
    """Keep the selected characters, or else the mark in hand, as a fragment."""
    chosen = editor_state.selection
    if chosen.anchor == chosen.caret and chosen.picked:
        editor_state.select(chosen.taking(chosen.picked))
    else:
        editor_state.select(chosen.keeping())


def pin(editor_state: EditorState) -> None:
    editor_state.select(editor_state.selection.pinning())


def drop(editor_state: EditorState) -> None:
    editor_state.select(editor_state.selection.dropped())


def cycle_marks(editor_state: EditorState, step: int) -> None:
    marks = (
        editor_state.page.marks(editor_state.index)
        if editor_state.page and editor_state.sentence
        else ()
    )
    if mark := cycled(marks, editor_state.selection.picked, step):
        _pick(editor_state, mark)


def next_suggestion(editor_state: EditorState) -> None:
    pick_suggestion_after(editor_state, editor_state.held)


def pick_suggestion_after(
    editor_state: EditorState, item: Annotation | None, *, wrap: bool = True
) -> None:
    marks = (
        editor_state.page.marks(editor_state.index)
        if editor_state.page and editor_state.sentence
        else ()
    )
    suggested = [mark for mark in marks if mark.is_suggestion]
    passed = (item.entity.extent, item.entity.fragments, item.entity.label) if item else ()
    later = [one for one in suggested if (one.entity.extent, *reversed(one.key)) > passed]
    if found := later or (suggested if wrap else []):
        _pick(editor_state, found[0])
    elif wrap:
        editor_state.on_hint(Message("No suggestion is left in this sentence. Enter confirms it."))


def _pick(editor_state: EditorState, mark: DrawnEntity) -> None:
    """Kept fragments stay, so that several marks can be gathered for a join."""
    span = editor_state.sentence.span if editor_state.sentence else mark.entity.extent
    start = min(max(mark.entity.fragments[-1].start, span.start), span.end)
    chosen: Selection = replace(
        editor_state.selection.moved(start), picked=mark.key, just_made=False
    )
    editor_state.select(chosen, update=StateChange.CARET)
