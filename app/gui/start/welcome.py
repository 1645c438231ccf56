"""The welcome screen."""

from PySide6.QtCore import QMimeData, Qt, Signal, SignalInstance
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from app.gui.common.dialogs import PRODUCT
from app.gui.common.i18n import INTERFACE_LANGUAGES, system_language, tr
from app.gui.common.preferences import LANGUAGE
from app.gui.common.screen import fit_to_screen
from app.gui.start.recent_list import RecentList
from app.gui.start.shortcut_offer import shortcut_offer
from app.gui.theme import plain_label, styled
from cner.store.location import Location


class WelcomeWindow(QWidget):
    """Offers to create or open a project, connect to a server, or try the demo."""

    new_chosen = Signal()
    open_chosen = Signal()
    server_chosen = Signal()
    demo_chosen = Signal()
    project_chosen = Signal(Location)
    language_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(PRODUCT)
        self.setAcceptDrops(True)
        fit_to_screen(self, 860, 500)
        self.recent = RecentList()
        self.recent.chosen.connect(self.project_chosen)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(36, 32, 32, 28)
        layout.setSpacing(36)
        layout.addWidget(self._actions())
        layout.addLayout(cards := QVBoxLayout(), 1)
        cards.setSpacing(12)
        cards.addWidget(self._recent_card(), 1)
        if offer := shortcut_offer():
            cards.addWidget(offer)
        if self.recent.count():
            self.recent.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_project(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if location := _dropped_project(event.mimeData()):
            self.project_chosen.emit(location)

    def _actions(self) -> QWidget:
        column = QWidget()
        column.setFixedWidth(290)
        layout = QVBoxLayout(column)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        logo = QLabel()
        logo.setPixmap(self.windowIcon().pixmap(56))
        layout.addWidget(logo)
        layout.addWidget(plain_label(PRODUCT, "title"))
        purpose = tr("Label clinical records, with a model that learns as you work.")
        layout.addWidget(plain_label(purpose, "muted", wrap=True))
        layout.addSpacing(16)
        new = _button(tr("New project…"), self.new_chosen, "Ctrl+N")
        layout.addWidget(styled(new, "primary"))
        layout.addWidget(_button(tr("Open a project or pack…"), self.open_chosen, "Ctrl+O"))
        layout.addWidget(_button(tr("Connect to a server…"), self.server_chosen))
        layout.addWidget(_button(tr("Try the demo"), self.demo_chosen))
        layout.addStretch()
        layout.addWidget(self._language_box(), alignment=Qt.AlignmentFlag.AlignLeft)
        return column

    def _language_box(self) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(tr("Interface language"))
        for code, name in INTERFACE_LANGUAGES.items():
            box.addItem(name, code)
        chosen = LANGUAGE.get()
        box.setCurrentIndex(box.findData(system_language() if chosen == "system" else chosen))
        box.activated.connect(lambda: self.language_chosen.emit(box.currentData()))
        return box

    def _recent_card(self) -> QFrame:
        card = styled(QFrame(), "card")
        layout = QVBoxLayout(card)
        layout.setContentsMargins(12, 14, 12, 12)
        heading = plain_label(tr("Recent projects"), "heading")
        heading.setIndent(12)
        advice = tr(
            "Projects that you open will be listed here.\n"
            "New to this? The demo has fictional records to practise on."
        )
        self._advice = plain_label(advice, "muted", wrap=True)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(heading)
        layout.addWidget(self.recent, 1)
        layout.addWidget(self._advice, 1)
        self.recent.emptied.connect(self._show_list_or_advice)
        self._show_list_or_advice()
        return card

    def _show_list_or_advice(self) -> None:
        self.recent.setHidden(not self.recent.count())
        self._advice.setHidden(bool(self.recent.count()))


def _button(text: str, signal: SignalInstance, keys: str = "") -> QPushButton:
    button = QPushButton(text)
    button.setMinimumHeight(36)
    button.setAutoDefault(True)
    button.setShortcut(QKeySequence(keys))
    button.clicked.connect(signal)
    return button


def _dropped_project(data: QMimeData) -> Location | None:
    paths = [url.toLocalFile() for url in data.urls()]
    return next((Location.parse(path) for path in paths if path.lower().endswith(".cner")), None)
