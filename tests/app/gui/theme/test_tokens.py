import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.gui.theme import DARK, LIGHT, apply_theme, contrast, current_theme

colours = st.integers(0, 0xFFFFFF).map("#{:06x}".format)


@pytest.mark.parametrize("theme", [LIGHT, DARK])
@given(colour=colours)
def test_any_label_colour_gives_readable_chips(theme, colour):
    assert contrast(*theme.fill_colours(colour)) >= 4.5
    assert contrast(theme.text_colour(colour), theme.surface) >= 4.5


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_tokens_are_readable_on_both_backgrounds(theme):
    for text in (theme.text, theme.muted, theme.accent, theme.success, theme.warning, theme.danger):
        assert min(contrast(text, theme.window), contrast(text, theme.surface)) >= 4.5


def test_the_active_theme_follows_the_preference(qapp):
    apply_theme("dark")
    assert current_theme() is DARK
    apply_theme("light")
    assert current_theme() is LIGHT
