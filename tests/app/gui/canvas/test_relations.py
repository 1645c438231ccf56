from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from app.gui.canvas.content import Caption, DrawnEntity, DrawnRelation, DrawnSentence
from app.gui.canvas.metrics import Metrics
from app.gui.canvas.selection import RelationKey
from app.gui.canvas.sentence_layout import SentenceLayout
from cner_model.text import Entity, Fragment

TEXT = "皮肤粗糙、苍白，无黄" * 6 + "。糖尿病"
FAR = Entity.at("S", (61, 64))


def layout_of(entities, relations):
    drawn = [
        DrawnEntity(one, False, "#000000", Caption("症状"), Caption("症状")) for one in entities
    ]
    keys = [one.key for one in drawn] + [FAR.mention(TEXT)]
    links = {
        RelationKey(name, keys[head % len(keys)], keys[tail % len(keys)])
        for name, head, tail in relations
        if (head - tail) % len(keys)
    }
    found = tuple(DrawnRelation(key, False, "#000000", key.type) for key in sorted(links))
    sentence = DrawnSentence(Fragment(0, 61), tuple(drawn), relations=found)
    return SentenceLayout(TEXT, sentence, "", Metrics(1), 400)


spans = st.tuples(st.integers(0, 55), st.integers(1, 5)).map(lambda one: (one[0], sum(one)))
entities = st.lists(spans, min_size=1, max_size=2).map(lambda parts: Entity.at("S", *parts))
relations = st.tuples(st.sampled_from(["位于", "Test_Disease"]), *[st.integers(0, 9)] * 2)


@settings(max_examples=25)
@given(st.lists(entities, min_size=1, max_size=9, unique=True), st.lists(relations, max_size=20))
def test_every_relation_is_drawn_at_its_ends_and_touches_no_other(qapp, found, links):
    layout = layout_of(found, links)
    for one, other in combinations(layout.tracks, 2):
        assert not one.caption_box.intersects(other.caption_box)
        if one.y == other.y:
            spans = sorted(track.span_of(track.bundle.relations) for track in (one, other))
            assert spans[0][1] < spans[1][0]
    for track in layout.tracks:
        line = layout.anchor_rows[track.bundle.ends[0]].line
        assert track.caption_box.bottom() < [*layout.tops, layout.height][line + 1]
        assert not any(track.caption_box.intersects(layout.chip(one)) for one in layout.entity_rows)
        assert layout.relations_at(track.caption_box.center()) == list(track.bundle.relations)
        # A bundle must not seem to join two entities that are not related.
        pairs = {one.key.ends for one in track.bundle.relations}
        assert pairs == {(head, tail) for head, _ in pairs for _, tail in pairs}
    for relation in layout.sentence.relations:
        for end in layout.anchor_rows.keys() & relation.key.ends:
            drawn = [one for one in layout.tracks if relation in one.bundle.relations]
            assert sum(end in one.stems for one in drawn) == 1


def test_relations_with_a_common_end_share_a_caption_that_names_a_far_end(qapp):
    found = [Entity.at("S", (start, start + 2)) for start in (0, 5, 10)]
    (track,) = layout_of(found, [("提示", head, 3) for head in range(3)]).tracks
    assert (len(track.stems), track.bundle.elsewhere) == (3, "↓糖尿病")
