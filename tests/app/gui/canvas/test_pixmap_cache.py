import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from app.gui.canvas import pixmap_cache
from app.gui.canvas.column import PlacedSentence
from app.gui.canvas.content import Caption, DrawnEntity, DrawnSentence
from app.gui.canvas.metrics import Metrics
from app.gui.canvas.painting import PaintState
from app.gui.canvas.selection import Selection
from app.gui.canvas.sentence_layout import SentenceLayout
from app.gui.theme.tokens import DARK, LIGHT
from cner_model.text import Entity, Fragment

PALE = DrawnEntity(
    Entity.at("S", (0, 2), (5, 7)), True, "#d04040", Caption("症状"), Caption("症状")
)
WORDS = Fragment(2, 4)
SCENES = [
    PaintState(LIGHT, Selection(), 0, None, None, True, False),
    PaintState(DARK, Selection(), 0, None, None, True, False),
    PaintState(LIGHT, Selection(), 1, None, None, True, False),
    PaintState(LIGHT, Selection(), 0, PALE.key, None, True, False),
    PaintState(LIGHT, Selection(), 0, None, WORDS, True, False),
    PaintState(LIGHT, Selection(), 0, None, None, True, True),
    PaintState(LIGHT, Selection(*WORDS), 0, None, None, True, False),
    PaintState(LIGHT, Selection(pinned=(WORDS,)), 0, None, None, True, False),
    PaintState(LIGHT, Selection(selected_key=PALE.key), 0, None, None, True, False),
]


def shown(keeper, state, layout, ratio):
    image = QImage(600 * ratio, 200 * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(state.theme.window))
    with QPainter(image) as painter:
        keeper.paint(painter, state, PlacedSentence(1, 20, layout))
    return image


@pytest.mark.parametrize("ratio", [1, 2])
def test_a_cached_pixmap_equals_a_fresh_painting(qapp, monkeypatch, ratio):
    sentence = DrawnSentence(Fragment(0, 7), (PALE,), True, True, [0.5] * 7)
    layout, keeper = (
        SentenceLayout("皮肤粗糙、苍白", sentence, "查体", Metrics(1), 400),
        pixmap_cache.SentencePixmapCache(),
    )
    kept = [shown(keeper, state, layout, ratio) for state in SCENES]
    monkeypatch.setattr(pixmap_cache, "_TALLEST_PIXMAP", 0)
    assert kept == [shown(keeper, state, layout, ratio) for state in SCENES]
    assert kept[0] not in kept[1:]
