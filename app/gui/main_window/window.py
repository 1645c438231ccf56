"""The main window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow, QWidget

from app.gui.canvas.linking_view import LinkingCanvas
from app.gui.canvas.sentence_layout import EdgeHandle
from app.gui.common import preferences
from app.gui.common.dialogs import PRODUCT, showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.screen import fit_to_screen
from app.gui.editor import entity_actions
from app.gui.editor.context_menu import context_menu
from app.gui.editor.link_prompts import link
from app.gui.editor.menus import Menus
from app.gui.editor.navigation import Navigator
from app.gui.editor.panels.status_bar import StatusBar
from app.gui.editor.poller import ProjectPoller
from app.gui.editor.state import EditorState, StateChange, TextPosition
from app.gui.editor.workspace import Workspace
from app.gui.import_export.commands import import_paths, may_close
from app.gui.theme import apply_theme
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change, Changed
from app.workflow.core.people import Role, people
from app.workflow.core.rows import Sentence
from cner_model.text import CnerError, Fragment

_INPUT_EVENTS = {
    QEvent.Type.KeyPress,
    QEvent.Type.MouseMove,
    QEvent.Type.MouseButtonPress,
    QEvent.Type.Wheel,
}


class MainWindow(QMainWindow):
    """The window in which one annotator labels the records of one project.

    It is also the `WindowContext` of every dialog. The commands act on the window, so it does not
    import them: the caller passes `add_all_commands`.
    """

    new_chosen = Signal()
    open_chosen = Signal()
    server_chosen = Signal()
    close_chosen = Signal()
    restore_chosen = Signal(object)
    """Carries the path of the project to restore."""

    def __init__(
        self,
        session: AnnotationSession,
        add_commands: Callable[["MainWindow"], None],
        *,
        with_worker: bool = True,
    ) -> None:
        super().__init__()
        self._add_commands = add_commands
        # On a server, training is left to the lead's computer or to `cner worker`.
        self._with_worker = with_worker and (
            bool(session.project.location.path) or _is_lead(session)
        )
        self._is_started = False
        self._has_new_labels = False
        self.editor_state = EditorState(session)
        self.navigator: Navigator = Navigator(self.editor_state)
        self.poller = ProjectPoller(self.navigator, self)
        self.canvas = LinkingCanvas()
        self._restore_preferences()
        self._build()
        self._connect()
        self.setAcceptDrops(True)

    @property
    def session(self) -> AnnotationSession:
        return self.editor_state.session

    @property
    def widget(self) -> QWidget:
        return self

    @property
    def current_sentence(self) -> Sentence | None:
        return self.editor_state.sentence

    @property
    def selected_text(self) -> str:
        page, selection = self.editor_state.page, self.editor_state.selection
        fragments = selection.text_ranges or (
            selection.selected_key.fragments if selection.selected_key else ()
        )
        return fragments[-1].of(page.text) if page and fragments else ""

    def apply_change(self, change: Change) -> None:
        self.editor_state.apply(change)
        if change.affects(Changed.TEAM):
            self._update_title()
            self.poller.read_everything()
        if self.editor_state.page is None:
            self.navigator.begin(None)

    def go_to(self, record_id: str, offset: int) -> None:
        self.navigator.visit(TextPosition(record_id, offset))

    def request_restore(self, project: Path) -> None:
        self.restore_chosen.emit(project)

    def show_message(self, text: str) -> None:
        self.status.show_message(text)

    def rebuild(self) -> None:
        """Build the menus and panels again, after a change of labels or language."""
        self._has_new_labels = False
        preferences.PANEL_SIZES.set(self.workspace.saveState())
        self.menus.remove_all()
        self._build()
        self.poller.read_everything()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._is_started:
            self._is_started = True
            self.windowHandle().installEventFilter(self)
            QTimer.singleShot(0, self, self._start)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.poller.is_stopped:
            return
        self._save_preferences()
        self.hide()
        self.poller.stop()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.editor_state.stopwatch.pause()
        super().changeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT_EVENTS and self.isActiveWindow():
            self.editor_state.stopwatch.note_activity()
        # Caught here, since the program begins to quit before `closeEvent` is called.
        if event.type() == QEvent.Type.Close and not (
            self.workspace.details.note.save() and may_close(self)
        ):
            event.ignore()
            return True
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if "import" in self.menus.commands and _dropped_paths(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = _dropped_paths(event)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # The file manager stays frozen until this event returns.
        QTimer.singleShot(0, self, lambda: import_paths(self, paths))

    def _build(self) -> None:
        self.menus: Menus = Menus(self, self.canvas, _is_lead(self.session), self._before_command)
        self._add_commands(self)
        self.menus.fill_menu_bar()
        self.workspace = Workspace(self.navigator, self.canvas, self.menus, self.poller)
        self.status = StatusBar(self.menus)
        self.poller.training_read.connect(self.status.show_training)
        self.poller.progress_read.connect(self.status.show_progress)
        self.setCentralWidget(self.workspace)
        self.setStatusBar(self.status)
        self._update_title()
        self.workspace.show_state(StateChange.PAGE | StateChange.JUMP)
        self.canvas.show()
        self.canvas.setFocus()

    def _connect(self) -> None:
        self.editor_state.updated.connect(self._refresh)
        self.editor_state.hinted.connect(lambda hint: self.show_message(translated(hint)))
        self.editor_state.page_preloaded.connect(self.canvas.preload_page)
        self.canvas.selected.connect(self.editor_state.select)
        self.canvas.edge_dropped.connect(self._move_edge)
        self.canvas.linked.connect(partial(link, self.canvas, self.editor_state))
        self.canvas.zoom_stepped.connect(self._step_zoom)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._show_context_menu)
        self.poller.background.failed.connect(self._show_error_in_status_bar)
        # Progress is read when the user pauses, which is also a good time to write to disk.
        self.poller.progress_read.connect(lambda *_: self._save_preferences())
        self.poller.reconnected.connect(lambda: self.show_message(""))
        self.poller.colleague_on_sentence.connect(self._warn_of_colleague)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)

    def _start(self) -> None:
        if not self.poller.is_stopped:
            self.poller.start(with_worker=self._with_worker)

    def _restore_preferences(self) -> None:
        session = self.session
        self.navigator.follows_queue = preferences.FOLLOWS_QUEUE.within(session).get()
        session.hide_suggestions = preferences.BLIND.within(session).get()
        self.canvas.set_zoom(preferences.ZOOM_PERCENT.get() / 100)
        self.canvas.set_shades_uncertainty(preferences.SHADES_UNCERTAINTY.get())
        record, offset = preferences.RECORD.within(session), preferences.OFFSET.within(session)
        self.navigator.begin(TextPosition(record.get(), offset.get()))
        if not self.restoreGeometry(preferences.GEOMETRY.get()):
            fit_to_screen(self, 1440, 900)

    def _save_preferences(self) -> None:
        session, position = self.session, self.editor_state.position or TextPosition("", 0)
        preferences.RECORD.within(session).set(position.record_id)
        preferences.OFFSET.within(session).set(position.offset)
        preferences.FOLLOWS_QUEUE.within(session).set(self.navigator.follows_queue)
        preferences.GEOMETRY.set(self.saveGeometry())
        if self.editor_state.page:
            preferences.PANEL_SIZES.set(self.workspace.saveState())

    def _update_title(self) -> None:
        location = self.session.project.location
        with self.session.project.read() as connection:
            person = [self.session.annotator.name] * (len(people(connection)) > 1)
        name = location.path.stem if location.path else str(location)
        self.setWindowTitle(" — ".join([name, *person, PRODUCT]))

    def _before_command(self) -> bool:
        if not self.workspace.details.note.save():
            return False
        self.canvas.setFocus()
        self.editor_state.stopwatch.note_activity()
        return True

    def _refresh(self, update: StateChange) -> None:
        self._has_new_labels |= StateChange.LABELS in update
        # Building the panels again would throw away what is being typed in one of them.
        if self._has_new_labels and not isinstance(self.focusWidget(), QLineEdit):
            self.rebuild()
        else:
            self.workspace.show_state(update)

    def _move_edge(self, edge_handle: EdgeHandle, to: Fragment) -> None:
        # Pressing the handle has selected its entity.
        with showing_errors(self):
            if target := self.editor_state.selected_annotation:
                entity_actions.move_fragment(self.editor_state, target, edge_handle.fragment, to)

    def _step_zoom(self, step: int) -> None:
        if step:
            self.menus.run("zoom_in" if step > 0 else "zoom_out")

    def _show_context_menu(self, point: QPoint) -> None:
        menu = context_menu(self, self.editor_state, self.menus)
        menu.popup(self.canvas.viewport().mapToGlobal(point))

    def _show_error_in_status_bar(self, error: CnerError) -> None:
        self.status.show_message(translated(error), "danger")

    def _warn_of_colleague(self, name: str) -> None:
        self.status.show_message(
            tr("{name} is working on this sentence too.", name=name), "warning"
        )

    def _follow_system_theme(self) -> None:
        if preferences.THEME.get() == "system":
            apply_theme("system")


def _is_lead(session: AnnotationSession) -> bool:
    return session.annotator.role == Role.LEAD


def _dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
