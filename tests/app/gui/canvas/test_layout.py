from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF

from app.gui.canvas.column import SentenceColumn
from app.gui.canvas.content import Caption, DrawnEntity, DrawnSentence
from app.gui.canvas.metrics import Metrics
from app.gui.canvas.sentence_layout import SentenceLayout
from cner_model.text import Entity, Fragment

spans = st.tuples(st.integers(0, 55), st.integers(1, 5)).map(lambda one: (one[0], sum(one)))
marks = st.lists(spans, min_size=1, max_size=3).map(
    lambda parts: DrawnEntity(
        Entity.at("S", *parts), True, "#000000", Caption("症状", "否定", "92%"), Caption("症状")
    )
)


def block_of(text, found=(), width=400):
    sentence = DrawnSentence(Fragment(0, len(text)), tuple(found))
    return SentenceLayout(text, sentence, "", Metrics(1), width)


class LongPage:
    text = "患者头痛三天。" * 5000
    spans = tuple(Fragment(start, start + 7) for start in range(0, len(text), 7))
    sections = ()

    def __init__(self):
        self.asked = set()

    def sentence(self, index):
        self.asked.add(index)
        return DrawnSentence(self.spans[index])


@given(found=st.lists(marks, max_size=12, unique_by=lambda mark: mark.key))
def test_no_mark_touches_another_or_the_next_line(qapp, found):
    block = block_of("皮肤粗糙、苍白，无黄" * 6, found)
    for one, other in combinations(block.entity_rows, 2):
        if (one.line, one.lane) == (other.line, other.lane):
            assert one.reach[1] <= other.reach[0] or other.reach[1] <= one.reach[0]
        if one.mark == other.mark:
            assert one.lane == other.lane
    for entity_row in block.entity_rows:
        assert block.chip(entity_row).bottom() <= [*block.tops, block.height][entity_row.line + 1]
        assert entity_row.chip_right <= block.width + block.metrics.right_margin
    drawn = {(one.mark.key, piece.fragment) for one in block.entity_rows for piece in one.pieces}
    assert drawn == {(mark.key, part) for mark in found for part in mark.entity.fragments}


@given(text=st.text("发𠮷𬌗😷a<&\t\x00", min_size=1, max_size=12))
def test_every_caret_position_comes_back_from_its_pixel(qapp, text):
    block = block_of(text)
    for offset in range(len(text) + 1):
        assert block.boundary_at(block.caret(offset).center()) == offset


def test_the_first_entity_does_not_move_the_text(qapp):
    mark = DrawnEntity(Entity.at("S", (0, 2)), False, "#000000", Caption("症状"), Caption("症状"))
    assert block_of("头痛" * 30, [mark]).tops == block_of("头痛" * 30).tops


def test_a_line_break_inside_a_sentence_keeps_the_offsets(qapp):
    block = block_of("咳嗽\r\n发热")
    assert block.shaped.lines == [(0, 4), (4, 6)]
    assert block.character_at(QPointF(5, block.tops[1] + 5)) == 4


def test_a_long_record_is_laid_out_only_where_it_is_seen(qapp):
    page = LongPage()
    column = SentenceColumn(page, Metrics(1), 600, 500)
    column.place(2500, 100)
    assert column.placed(2500).top == 100
    assert len(page.asked) < 15


def test_scrolling_stops_at_both_ends(qapp):
    column = SentenceColumn(LongPage(), Metrics(1), 600, 500)
    column.scroll_to(column.length)
    *_, last = column.in_sight()
    assert (last.number, last.top + last.block.height) == (4999, 250)
    column.place(0, 300)
    assert column.position == 0
