from app.gui.canvas.content import Caption, DrawnEntity
from app.gui.canvas.selection import Selection, next_entity
from cner_model.text import Entity, Fragment


def drawn(*spans):
    return DrawnEntity(Entity.at("Symptom", *spans), False, "#000000", Caption("S"), Caption("S"))


def dragged(selection, start, end):
    return selection.with_range_kept().moved(start).moved(end, extend=True)


ROUGH, PALE = drawn((0, 4)), drawn((0, 2), (5, 7))


def test_overlapping_fragments_become_one():
    assert dragged(dragged(Selection(), 2, 5), 7, 4).fragments == ((2, 7),)


def test_a_pin_stays_after_an_entity_is_made_and_is_deselected_last():
    pinned = dragged(Selection(), 0, 2).with_pin_toggled()
    made = dragged(pinned, 5, 7).with_entity_selected(PALE.key, just_edited=True)
    assert dragged(made, 8, 10).fragments == ((0, 2), (8, 10))
    assert dragged(made, 8, 10).deselected().fragments == ((0, 2),)
    assert made.deselected().fragments == ()


def test_pinning_a_selected_entity_pins_its_first_fragment_and_again_unpins():
    pinned = Selection().with_entity_selected(PALE.key).with_pin_toggled()
    assert pinned.pinned == ((0, 2),)
    assert pinned.with_pin_toggled().pinned == ()


def test_adding_an_entity_also_adds_the_selected_one_unless_just_edited():
    other = drawn((8, 10))
    assert Selection().with_entity_selected(ROUGH.key).with_entity_added(other.key).added_keys == (
        ROUGH.key,
        other.key,
    )
    assert Selection().with_entity_selected(ROUGH.key, just_edited=True).with_entity_added(
        other.key
    ).added_keys == (other.key,)


def test_adding_one_fragment_does_not_add_its_entity():
    selection = Selection().with_entity_added(PALE.key, Fragment(0, 2))
    assert (selection.fragments, selection.added_keys) == (((0, 2),), ())


def test_targets_prefer_selected_text_then_the_selected_entity_then_the_caret():
    entities = [ROUGH, PALE]
    assert dragged(Selection().with_entity_selected(ROUGH.key), 5, 6).targets(entities) == [PALE]
    assert Selection.at(3).with_entity_selected(PALE.key).targets(entities) == [PALE]
    assert Selection.at(1).targets(entities) == [ROUGH]
    assert Selection.at(4).targets(entities) == []


def test_cycling_goes_round_both_ways():
    entities = [ROUGH, PALE]
    assert [next_entity(entities, key) for key in (None, ROUGH.key, PALE.key)] == [
        ROUGH,
        PALE,
        ROUGH,
    ]
    assert next_entity(entities, None, -1) == PALE
    assert next_entity([], None) is None
