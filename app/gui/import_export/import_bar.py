"""Run an import in a thread while the person goes on labelling."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QProgressBar, QToolBar, QWidget

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, inform
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from app.gui.theme import styled
from app.gui.widgets.controls import button, row_of
from app.gui.widgets.elided_label import ElidedLabel
from app.workflow.import_export.importing import ImportReport
from cner_model.text import Cancelled, Message, Progress

_REFRESH_MILLISECONDS = 100
_PAUSE_MILLISECONDS = 60
_LONGEST_PAUSE_SECONDS = 1.0
_BAR_STEPS = 1000
_WORK_EVENTS = {QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress}
_INPUT_EVENTS = {*_WORK_EVENTS, QEvent.Type.MouseButtonRelease, QEvent.Type.Wheel}


class ImportBar(QToolBar):
    """A bar at the foot of the main window, with an import's progress and a Cancel button.

    When the import ends, `show_outcome` is called with it. If the person has started to work
    meanwhile, that waits for a button, because a dialog would catch the keys that they type.
    """

    def __init__(
        self,
        context: WindowContext,
        work: Callable[[Progress], ImportReport],
        show_outcome: Callable[[Future[ImportReport]], None],
        on_cancelled: Callable[[], None],
    ) -> None:
        window = context.widget
        assert isinstance(window, QMainWindow)
        super().__init__(window, movable=False)
        self._context, self._show_outcome = context, show_outcome
        self._on_cancelled = on_cancelled
        self._cancelled, self._window_is_idle = Event(), Event()
        self._window_is_idle.set()
        self._latest: tuple[Message, int, int] | None = None
        self._person_is_working = False
        self.message = ElidedLabel()
        self.message.show_text(tr("Importing. You can go on labelling."))
        self.progress = QProgressBar(maximum=0, textVisible=False)
        self.cancel_button = button(tr("Cancel"), self.cancel)
        self.summary_button = button(tr("Show the summary"), self._open_outcome, "primary")
        self._lay_out()
        window.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self)
        self.show()
        window.windowHandle().installEventFilter(self)
        self._pause = QTimer(self, interval=_PAUSE_MILLISECONDS, singleShot=True)
        self._pause.timeout.connect(self._window_is_idle.set)
        self._refresher = QTimer(self, interval=_REFRESH_MILLISECONDS)
        self._refresher.timeout.connect(self._refresh)
        self._refresher.start()
        pool = ThreadPoolExecutor(1)
        self._future = pool.submit(work, self._report)
        pool.shutdown(wait=False)

    @property
    def is_running(self) -> bool:
        return not self._future.done()

    def cancel(self) -> None:
        self._cancelled.set()
        self.cancel_button.setEnabled(False)
        self.message.show_text(tr("Stopping…"))

    def stop(self) -> None:
        """Cancel the import, and wait until it has removed what it wrote."""
        self.cancel()
        self._refresher.stop()
        run_task(
            self._context.widget, tr("Stopping…"), lambda _: wait([self._future]), session=None
        )
        self._finish()
        if self._future.exception() is None:
            inform(self._context.widget, tr("The import had just finished, so it was kept."))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Python runs one thread at a time, so the import pauses while a key or click is handled.
        if event.type() in _INPUT_EVENTS:
            self._person_is_working |= event.type() in _WORK_EVENTS
            self._window_is_idle.clear()
            self._pause.start()
        return False

    def _lay_out(self) -> None:
        self.toggleViewAction().setVisible(False)
        self.progress.setFixedSize(220, 8)
        content = styled(QWidget(), "card")
        buttons = (self.cancel_button, self.summary_button)
        row = row_of([self.message], [self.progress, *buttons])
        row.setContentsMargins(12, 4, 6, 4)
        row.setSpacing(12)
        content.setLayout(row)
        for one in buttons:
            one.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.summary_button.hide()
        self.addWidget(content)

    def _report(self, stage: Message, done: int, total: int) -> None:
        """Take the import's progress. It is called in the thread that reads the files."""
        self._window_is_idle.wait(_LONGEST_PAUSE_SECONDS)
        if self._cancelled.is_set():
            raise Cancelled
        self._latest = stage, done, total

    def _refresh(self) -> None:
        # The result waits for any open dialog, whose task may be using the session.
        if not self.is_running and not QApplication.activeModalWidget():
            self._finish()
        elif self._latest:
            stage, done, total = self._latest
            self.progress.setToolTip(translated(stage))
            self.progress.setMaximum(_BAR_STEPS if total else 0)
            self.progress.setValue(_BAR_STEPS * done // total if total else 0)

    def _finish(self) -> None:
        self._refresher.stop()
        error = self._future.exception()
        if isinstance(error, Cancelled):
            self._context.show_message(tr("The import was cancelled, and nothing was imported."))
            self._remove()
            self._on_cancelled()
            return
        if error is None:
            self._context.apply_change(self._future.result().change)
        if not (self._person_is_working or self._cancelled.is_set()):
            self._open_outcome()
            return
        self.progress.hide()
        self.cancel_button.hide()
        self.summary_button.show()
        styled(self.message, "danger" if error else "success").show_text(
            tr("The import failed, and nothing was imported.")
            if error
            else tr("The import is done.")
        )

    def _open_outcome(self) -> None:
        self._remove()
        self._show_outcome(self._future)

    def _remove(self) -> None:
        self.hide()
        self.deleteLater()


def running_import(window: QWidget) -> ImportBar | None:
    return next((bar for bar in window.findChildren(ImportBar) if bar.is_running), None)


def confirm_stopping_import(window: QWidget) -> bool:
    """Tell whether the window may close. A running import is stopped if the person agrees."""
    bar = running_import(window)
    if bar is None:
        return True
    question = tr("An import is still running. If you stop it, nothing of it is kept.")
    if not ask(window, question, tr("Stop the import")):
        return False
    bar.stop()
    return True
