"""What the keys do to the sentence in focus."""

from app.gui.editor.navigation import Navigator
from app.workflow.annotation import sentences
from app.workflow.core.journal import Change
from cner_model.text import Message


def confirm(navigator: Navigator) -> None:
    bench = navigator.bench
    if view := bench.view:
        change = sentences.confirm(bench.session, [view], bench.stopwatch.seconds(view.sentence))
        bench.stopwatch.reset(view.sentence)
        navigator.advance(change)
    elif bench.sentence:
        # It could not be read, so it was not shown, and must not be confirmed unseen.
        bench.reload()
    else:
        navigator.advance(Change("confirm"))


def skip(navigator: Navigator) -> None:
    bench = navigator.bench
    if (view := bench.view) and not view.confirmed:
        change = sentences.skip(
            bench.session, view.sentence, bench.stopwatch.seconds(view.sentence)
        )
        bench.stopwatch.reset(view.sentence)
        navigator.advance(change)
    elif view:
        navigator.advance(Change("skip"))


def reopen(navigator: Navigator) -> None:
    bench = navigator.bench
    if (view := bench.view) and view.confirmed:
        bench.apply(sentences.reopen(bench.session, view))


def split_sentence(navigator: Navigator) -> None:
    bench = navigator.bench
    if sentence := bench.sentence:
        if change := sentences.split_sentence(bench.session, sentence, bench.selection.caret):
            bench.apply(change)
        else:
            bench.on_hint(Message("Put the caret where the second sentence should begin."))


def merge_sentences(navigator: Navigator) -> None:
    bench = navigator.bench
    if sentence := bench.sentence:
        bench.apply(sentences.merge_with_next(bench.session, sentence))
