from itertools import product

import pytest

from app.formats.shared.offsets import (
    UnitOffsets,
    from_crlf_line_ends,
    from_lf_line_ends,
    from_utf16,
)

TEXTS = ["".join(characters) for characters in product("a痛𬌗\n", repeat=4)]


@pytest.mark.parametrize(
    ("unit", "codec", "size"), [("utf-16", "utf-16-le", 2), ("utf-8", "utf-8", 1)]
)
def test_offsets_in_a_unit_become_the_characters_that_encode_to_them(unit, codec, size):
    for text in TEXTS:
        offsets = UnitOffsets(text, unit)
        given = [len(text[:end].encode(codec)) // size for end in range(len(text) + 1)]
        assert list(map(offsets.in_characters, given)) == list(range(len(text) + 1))


def test_offsets_outside_the_text_stay_outside_it():
    assert from_utf16("𬌗痛").move(-1, 5) == (-1, 4)


def test_offsets_follow_line_ends_that_were_converted_either_way():
    for text, end in product(TEXTS, range(5)):
        windows, windows_end = text.replace("\n", "\r\n"), end + text.count("\n", 0, end)
        assert from_lf_line_ends(windows).move(0, end) == (0, windows_end)
        assert from_crlf_line_ends(text).move(0, windows_end) == (0, end)
