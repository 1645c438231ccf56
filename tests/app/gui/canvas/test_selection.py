from app.gui.canvas.content import Caption, DrawnEntity
from app.gui.canvas.selection import Selection, cycled
from cner_model.text import Entity, Fragment


def mark(*spans):
    return DrawnEntity(Entity.at("Symptom", *spans), False, "#000000", Caption("S"), Caption("S"))


def dragged(selection, start, end):
    return selection.keeping().moved(start).moved(end, extend=True)


ROUGH, PALE = mark((0, 4)), mark((0, 2), (5, 7))


def test_overlapping_fragments_become_one():
    assert dragged(dragged(Selection(), 2, 5), 7, 4).fragments == ((2, 7),)


def test_a_pin_outlasts_the_entity_and_goes_last():
    pinned = dragged(Selection(), 0, 2).pinning()
    made = dragged(pinned, 5, 7).picking(PALE.key, just_made=True)
    assert dragged(made, 8, 10).fragments == ((0, 2), (8, 10))
    assert dragged(made, 8, 10).dropped().fragments == ((0, 2),)
    assert made.dropped().fragments == ()


def test_pinning_with_a_mark_in_hand_pins_its_head_and_again_unpins():
    pinned = Selection().picking(PALE.key).pinning()
    assert pinned.pinned == ((0, 2),)
    assert pinned.pinning().pinned == ()


def test_taking_brings_a_picked_mark_but_not_one_just_made():
    other = mark((8, 10))
    assert Selection().picking(ROUGH.key).taking(other.key).taken == (ROUGH.key, other.key)
    assert Selection().picking(ROUGH.key, just_made=True).taking(other.key).taken == (other.key,)


def test_one_fragment_of_a_mark_is_lent_without_taking_the_mark():
    selection = Selection().taking(PALE.key, Fragment(0, 2))
    assert (selection.fragments, selection.taken) == (((0, 2),), ())


def test_targets_prefer_the_selection_then_the_pick_then_the_caret():
    marks = [ROUGH, PALE]
    assert dragged(Selection().picking(ROUGH.key), 5, 6).targets(marks) == [PALE]
    assert Selection.at(3).picking(PALE.key).targets(marks) == [PALE]
    assert Selection.at(1).targets(marks) == [ROUGH]
    assert Selection.at(4).targets(marks) == []


def test_cycling_goes_round_both_ways():
    marks = [ROUGH, PALE]
    assert [cycled(marks, key) for key in (None, ROUGH.key, PALE.key)] == [ROUGH, PALE, ROUGH]
    assert cycled(marks, None, -1) == PALE
    assert cycled([], None) is None
