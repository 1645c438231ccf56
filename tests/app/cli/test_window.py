import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [[], ["demo"], ["a.cner"]])
def test_without_a_display_the_window_is_refused_in_words(cner, monkeypatch, arguments):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    refused = cner(*arguments)
    assert (refused.status, "no display" in refused.err) == (1, True)
