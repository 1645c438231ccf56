from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF

from app.gui.canvas.column import SentenceColumn
from app.gui.canvas.content import Caption, DrawnEntity, DrawnSentence, DrawnValue
from app.gui.canvas.metrics import Metrics
from app.gui.canvas.sentence_layout import SentenceLayout
from cner_model.text import Entity, Fragment

VALUES = (DrawnValue("否定"),)
spans = st.tuples(st.integers(0, 55), st.integers(1, 5)).map(lambda one: (one[0], sum(one)))
entities = st.lists(spans, min_size=1, max_size=3).map(
    lambda parts: DrawnEntity(
        Entity.at("S", *parts), True, "#000000", Caption("症状", "62%", VALUES), Caption("症状")
    )
)


def layout_of(text, found=(), width=400):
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


@given(found=st.lists(entities, max_size=12, unique_by=lambda drawn: drawn.key))
def test_no_entity_touches_another_or_the_next_line(qapp, found):
    layout = layout_of("皮肤粗糙、苍白，无黄" * 6, found)
    for one, other in combinations(layout.entity_rows, 2):
        if (one.line, one.lane) == (other.line, other.lane):
            assert one.extent[1] <= other.extent[0] or other.extent[1] <= one.extent[0]
        if one.drawn == other.drawn:
            assert one.lane == other.lane
    for entity_row in layout.entity_rows:
        assert (
            layout.chip(entity_row).bottom() <= [*layout.tops, layout.height][entity_row.line + 1]
        )
        assert entity_row.chip_right <= layout.width + layout.metrics.right_margin
    drawn = {(one.drawn.key, piece.fragment) for one in layout.entity_rows for piece in one.pieces}
    assert drawn == {(drawn.key, part) for drawn in found for part in drawn.entity.fragments}


@given(text=st.text("发𠮷𬌗😷a<&\t\x00", min_size=1, max_size=12))
def test_every_caret_position_comes_back_from_its_pixel(qapp, text):
    layout = layout_of(text)
    for offset in range(len(text) + 1):
        assert layout.boundary_at(layout.caret(offset).center()) == offset


def test_the_first_entity_does_not_move_the_text(qapp):
    drawn = DrawnEntity(Entity.at("S", (0, 2)), False, "#000000", Caption("症状"), Caption("症状"))
    assert layout_of("头痛" * 30, [drawn]).tops == layout_of("头痛" * 30).tops


def test_a_line_break_inside_a_sentence_keeps_the_offsets(qapp):
    layout = layout_of("咳嗽\r\n发热")
    assert layout.shaped.lines == [(0, 4), (4, 6)]
    assert layout.character_at(QPointF(5, layout.tops[1] + 5)) == 4


def test_a_long_record_is_laid_out_only_where_it_is_seen(qapp):
    page = LongPage()
    column = SentenceColumn(page, Metrics(1), 600, 500)
    column.place(2500, 100)
    assert column.placed(2500).top == 100
    assert len(page.asked) < 15


def test_scrolling_stops_at_both_ends(qapp):
    column = SentenceColumn(LongPage(), Metrics(1), 600, 500)
    column.scroll_to(column.length)
    *_, last = column.visible_sentences()
    assert (last.number, last.top + last.layout.height) == (4999, 250)
    column.place(0, 300)
    assert column.position == 0
