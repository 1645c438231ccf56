"""Windows fit a screen of 1920 by 1080 at 200%, which leaves 960 by 500 above the task bar."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QDialog

from app.gui.common.i18n import install_language
from app.gui.common.screen import fit_to_screen

ROOM, TITLE_BAR = QRect(0, 0, 960, 500), 31


@pytest.fixture(autouse=True)
def small_screen(monkeypatch):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(ROOM))


def test_the_large_dialogs_fit(open_window, monkeypatch):
    monkeypatch.setattr(QDialog, "exec", QDialog.show)
    install_language("zh_CN")
    window = open_window("头痛。").window
    for command in ("import", "export", "lead_view", "search", "edit_labels", "label_notes"):
        window.menus.run(command)
        (shown,) = {one for one in QApplication.topLevelWidgets() if one.isVisible()} - {window}
        assert shown.width() <= ROOM.width(), command
        assert shown.height() <= ROOM.height() - TITLE_BAR, command
        shown.close()


def test_a_dialog_that_grows_moves_to_stay_on_the_screen(qtbot):
    qtbot.addWidget(dialog := QDialog())
    dialog.setGeometry(600, 400, 200, 80)
    dialog.show()
    fit_to_screen(dialog, 700, 900)
    assert ROOM.contains(dialog.frameGeometry())
    assert dialog.width() == 700
