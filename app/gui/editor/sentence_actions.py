"""The actions behind the keys that confirm, skip, reopen, split and merge sentences."""

from app.gui.editor.navigation import Navigator
from app.workflow.annotation import sentences
from app.workflow.core.change import Change
from cner_model.text import Message


def confirm(navigator: Navigator) -> None:
    editor_state = navigator.editor_state
    if (view := editor_state.view) and editor_state.page:
        change = sentences.confirm(
            editor_state.session, [view], editor_state.stopwatch.seconds(view.sentence)
        )
        editor_state.stopwatch.reset(view.sentence)
        editor_state.page.note_confirmed([view])
        navigator.advance(change)
    elif editor_state.sentence:
        # It could not be read, so it was not shown, and must not be confirmed unseen.
        editor_state.reload()
    else:
        navigator.advance(Change())


def skip(navigator: Navigator) -> None:
    editor_state = navigator.editor_state
    if (view := editor_state.view) and not view.finished:
        change = sentences.skip(
            editor_state.session, view.sentence, editor_state.stopwatch.seconds(view.sentence)
        )
        editor_state.stopwatch.reset(view.sentence)
        navigator.advance(change)
    elif view:
        navigator.advance(Change())


def reopen(navigator: Navigator) -> None:
    editor_state = navigator.editor_state
    if (view := editor_state.view) and view.confirmed:
        editor_state.apply(sentences.reopen(editor_state.session, view))


def split_sentence(navigator: Navigator) -> None:
    editor_state = navigator.editor_state
    if sentence := editor_state.sentence:
        if change := sentences.split_sentence(
            editor_state.session, sentence, editor_state.selection.caret
        ):
            editor_state.apply(change)
        else:
            editor_state.show_hint(Message("Put the caret where the second sentence should begin."))


def merge_sentences(navigator: Navigator) -> None:
    editor_state = navigator.editor_state
    if sentence := editor_state.sentence:
        editor_state.apply(sentences.merge_with_next(editor_state.session, sentence))
