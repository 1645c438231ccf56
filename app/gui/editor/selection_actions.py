"""Select with the keyboard."""

from collections.abc import Callable
from dataclasses import replace

from app.gui.canvas import caret
from app.gui.canvas.content import Mark
from app.gui.canvas.selection import Selection, cycled
from app.gui.editor.state import Bench, Update
from app.workflow.suggestions.annotations import Item
from cner_model.text import Message

Stride = Callable[[str, int, int], int]


def move_caret(bench: Bench, stride: Stride, step: int, *, extend: bool = False) -> None:
    if not (bench.page and bench.page.spans):
        return
    chosen = bench.selection
    if chosen.anchor != chosen.caret and not extend:
        offset = chosen.running[step > 0]
    else:
        offset = stride(bench.page.text, chosen.caret, step)
    put_caret(bench, caret.within_sentences(bench.page.spans, offset, step), extend=extend)


def move_to_edge(bench: Bench, *, is_end: bool, extend: bool = False) -> None:
    if sentence := bench.sentence:
        put_caret(bench, sentence.span[is_end], extend=extend)


def put_caret(bench: Bench, offset: int, *, extend: bool = False) -> None:
    """The focus follows the caret, except while it is stretching a selection."""
    if not (bench.page and (sentence := bench.sentence)):
        return
    stays = extend or sentence.span.start <= offset <= sentence.span.end
    index = bench.index if stays else caret.sentence_at(bench.page.spans, offset)
    chosen = bench.selection.moved(offset, extend=extend)
    bench.select(chosen if stays else replace(chosen, picked=None), index, Update.CARET)


def select_sentence(bench: Bench) -> None:
    if sentence := bench.sentence:
        start, end = sentence.span
        bench.select(bench.selection.restarted(start).moved(end, extend=True))


def add_fragment(bench: Bench) -> None:
    """Keep the selected characters, or else the mark in hand, as a fragment."""
    chosen = bench.selection
    if chosen.anchor == chosen.caret and chosen.picked:
        bench.select(chosen.taking(chosen.picked))
    else:
        bench.select(chosen.keeping())


def pin(bench: Bench) -> None:
    bench.select(bench.selection.pinning())


def drop(bench: Bench) -> None:
    bench.select(bench.selection.dropped())


def cycle_marks(bench: Bench, step: int) -> None:
    marks = bench.page.marks(bench.index) if bench.page and bench.sentence else ()
    if mark := cycled(marks, bench.selection.picked, step):
        _pick(bench, mark)


def next_suggestion(bench: Bench) -> None:
    pick_suggestion_after(bench, bench.held)


def pick_suggestion_after(bench: Bench, item: Item | None, *, wrap: bool = True) -> None:
    marks = bench.page.marks(bench.index) if bench.page and bench.sentence else ()
    suggested = [mark for mark in marks if mark.is_suggestion]
    passed = (item.entity.extent, item.entity.fragments, item.entity.label) if item else ()
    later = [one for one in suggested if (one.entity.extent, *reversed(one.key)) > passed]
    if found := later or (suggested if wrap else []):
        _pick(bench, found[0])
    elif wrap:
        bench.on_hint(Message("No suggestion is left in this sentence. Enter confirms it."))


def _pick(bench: Bench, mark: Mark) -> None:
    """Kept fragments stay, so that several marks can be gathered for a join."""
    span = bench.sentence.span if bench.sentence else mark.entity.extent
    start = min(max(mark.entity.fragments[-1].start, span.start), span.end)
    chosen: Selection = replace(bench.selection.moved(start), picked=mark.key, just_made=False)
    bench.select(chosen, update=Update.CARET)
