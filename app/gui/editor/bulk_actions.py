"""Actions that may change many sentences, and so run as tasks: bulk confirming, undo and redo."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.gui.common.dialogs import ask
from app.gui.common.i18n import tr
from app.gui.common.tasks import run_task
from app.gui.editor.navigation import Navigator
from app.gui.editor.page import RecordPage
from app.gui.editor.state import EditorState, TextPosition
from app.workflow.annotation import bulk, sentences
from app.workflow.core.change import Change
from app.workflow.core.undo import redo, undo
from app.workflow.suggestions.annotations import SentenceView
from cner_model.text import Message, Progress


def confirm_record(parent: QWidget, navigator: Navigator) -> None:
    """Confirm the rest of the record, except blind sentences that have not been shown."""
    editor_state, page = navigator.editor_state, navigator.editor_state.page
    if page is None:
        return
    waiting = [index for index in range(len(page.spans)) if index not in page.confirmed]
    views = run_task(
        parent,
        tr("Confirm the record"),
        partial(_views_of, page, waiting),
        session=editor_state.session,
    )
    if views is None:
        return
    seen = {page.spans[index] for index in page.shown}
    # Confirming one of these unread would record that it holds no entities.
    unread = [view for view in views if view.blind and view.sentence.span not in seen]
    views = [view for view in views if view.sentence.span in seen or not view.blind]
    unseen = sum(view.sentence.span not in seen for view in views)
    question = tr(
        "Sentences of this record that have not been on the screen: {count}. "
        "Confirm them too, with their suggestions?",
        count=unseen,
    )
    if unseen and not ask(parent, question, tr("Confirm the record")):
        return
    seconds = sum(editor_state.stopwatch.seconds(view.sentence) for view in views)
    change = run_task(
        parent,
        tr("Confirm the record"),
        lambda _: sentences.confirm(editor_state.session, views, seconds),
        session=editor_state.session,
    )
    page.note_confirmed(views)
    for view in views:
        editor_state.stopwatch.reset(view.sentence)
    if not unread:
        navigator.advance(change or Change())
        return
    editor_state.apply(change or Change())
    navigator.visit(TextPosition(page.record_id, unread[0].sentence.span.start))
    editor_state.show_hint(
        Message(
            "Sentences left for you to read, because they have no suggestions: {count}.",
            count=len(unread),
        )
    )


def confirm_repeats(parent: QWidget, editor_state: EditorState) -> None:
    """Ask, and then confirm all sentences that are identical to confirmed ones."""
    title = tr("Confirm repeats")
    count = run_task(
        parent,
        title,
        lambda _: bulk.count_repeats(editor_state.session),
        session=editor_state.session,
    )
    question = tr(
        "Sentences identical to confirmed ones: {count}. "
        "Confirm them with the same entities and attributes? You can undo it.",
        count=count,
    )
    if count == 0:
        editor_state.show_hint(Message("No unconfirmed sentence repeats a confirmed one."))
    elif count and ask(parent, question, title):
        change = run_task(
            parent,
            title,
            partial(bulk.confirm_repeats, editor_state.session),
            session=editor_state.session,
        )
        editor_state.apply(change or Change())


def undo_or_redo(parent: QWidget, navigator: Navigator, *, undoing: bool) -> None:
    """Undo or redo one operation, and go to the text that it changed."""
    session, step = navigator.editor_state.session, undo if undoing else redo
    title = tr("Undo") if undoing else tr("Redo")
    if change := run_task(
        parent, title, lambda _: step(session.project, session.annotator.id), session=session
    ):
        navigator.show(change)
    else:
        idle = (
            Message("There is nothing to undo.")
            if undoing
            else Message("There is nothing to redo.")
        )
        navigator.editor_state.show_hint(idle)


def _views_of(page: RecordPage, indices: list[int], progress: Progress) -> list[SentenceView]:
    views = []
    for done, index in enumerate(indices):
        progress(Message("Reading the record"), done, len(indices))
        if view := page.view(index):
            views.append(view)
        elif page.read_error:
            raise page.read_error
    return views
