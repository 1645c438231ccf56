"""The dashboard's window, which the interface calls the lead's view."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.screen import fit_to_screen
from app.gui.dashboard.cards import DashboardPage
from app.gui.dashboard.corpus_page import CorpusPage
from app.gui.dashboard.history_page import HistoryPage
from app.gui.dashboard.job_bar import JobBar
from app.gui.dashboard.loader import DashboardLoader, SlowTab, WorkerStatus
from app.gui.dashboard.overview_page import OverviewPage
from app.gui.dashboard.report_saving import save_report
from app.gui.dashboard.review_page import ReviewPage
from app.gui.dashboard.scores_page import ScoresPage
from app.gui.dashboard.settings_page import SettingsPage
from app.gui.dashboard.test_set_card import FrozenTestSetCard
from app.gui.dashboard.work_page import WorkPage
from app.gui.widgets.controls import button
from app.workflow.reports.dashboard_data import CorpusFigures
from app.workflow.review.gold_scan import SentenceLocation
from app.workflow.review.review_list import Review

_OBJECT_NAME = "lead"


def open_dashboard(context: WindowContext) -> "DashboardWindow":
    """Show the main window's dashboard. While hidden, it keeps its tab and its figures."""
    window = context.widget.findChild(DashboardWindow, _OBJECT_NAME) or DashboardWindow(context)
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
    return window


class DashboardWindow(QWidget):
    """Holds the tabs, and passes them the figures that the loader reads."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget, Qt.WindowType.Window)
        self.setObjectName(_OBJECT_NAME)
        self._context = context
        project = context.session.project
        self.loader = DashboardLoader(self, project, context.session.annotator)
        self.setWindowTitle(tr("The lead's view"))
        self.overview, self.corpus, self.work = OverviewPage(), CorpusPage(), WorkPage()
        self.scores, self.review = ScoresPage(), ReviewPage(context)
        self.history, self.test_set = HistoryPage(project), FrozenTestSetCard(context)
        self.settings = SettingsPage(context.session, self.test_set)
        self._pages: dict[DashboardPage, str] = {
            self.overview: tr("Overview"),
            self.corpus: tr("Corpus"),
            self.scores: tr("Scores"),
            self.work: tr("Throughput and suggestions"),
            self.review: tr("Review"),
            self.history: tr("Training history"),
            self.settings: tr("Settings"),
        }
        self.tabs, self.job_bar = QTabWidget(), JobBar(project)
        self.report = button(tr("Save as a workbook…"), self._save_report)
        self._lay_out()
        self._connect()

    def showEvent(self, event: QShowEvent) -> None:
        with showing_errors(self):
            self.settings.reload_if_changed()
        self.loader.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.loader.stop()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange:
            self.loader.is_active_window = self.isActiveWindow()
        elif event.type() == QEvent.Type.LanguageChange:
            self._shut_down()
            self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The project closes with the main window, and no thread may still be reading it.
        if event.type() == QEvent.Type.Close:
            self._shut_down()
        return False

    def _shut_down(self) -> None:
        self._context.widget.removeEventFilter(self)
        self.setObjectName("")
        self.close()
        self.loader.close()

    def _lay_out(self) -> None:
        for page, title in self._pages.items():
            self.tabs.addTab(page, title)
        self.job_bar.row.addWidget(self.report)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 2, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.tabs, 1)
        layout.addWidget(self.job_bar)
        fit_to_screen(self, 1240, 720)

    def _connect(self) -> None:
        loader = self.loader
        loader.polled.connect(self._show_poll)
        loader.models_read.connect(self._show_models)
        loader.labelling_read.connect(self._show_labelling)
        loader.labelling_read.connect(self._count_questions)
        loader.corpus_read.connect(self._show_corpus)
        loader.review_read.connect(self._show_review)
        self.tabs.currentChanged.connect(self._load_tab)
        loader.background.failed.connect(
            lambda error: self.job_bar.show_message(translated(error), "danger")
        )
        for source in (self.review, self.history, self.settings, self.test_set, self.job_bar):
            source.changed.connect(loader.reload)
        for page in (self.scores, self.review):
            page.location_opened.connect(self._open)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self, self.close)
        self._context.widget.installEventFilter(self)

    def _show_poll(self, poll: WorkerStatus) -> None:
        self.job_bar.show_status(poll.training, self.loader.load_task)
        self.review.show_check(poll.is_checking)

    def _show_models(self) -> None:
        if models := self.loader.models:
            for page in self._pages:
                page.show_models(models)
        self._show_labelling()

    def _show_labelling(self) -> None:
        labelling, models = self.loader.labelling, self.loader.models
        if labelling and models:
            for page in self._pages:
                page.show_labelling(labelling, models)
            self.test_set.show_labelling(labelling)

    def _load_tab(self) -> None:
        slow: dict[QWidget, SlowTab] = {self.corpus: SlowTab.CORPUS, self.review: SlowTab.REVIEW}
        self.loader.open_tab(slow.get(self.tabs.currentWidget()))

    def _show_corpus(self, corpus: CorpusFigures) -> None:
        if labelling := self.loader.labelling:
            self.corpus.show_corpus(corpus, labelling)

    def _show_review(self, review: Review) -> None:
        if labelling := self.loader.labelling:
            self.review.show_review(review, labelling.labels)
            waiting = review.unanswered + len(review.likely_errors)
            self._name_review_tab(f"{waiting:,}" if waiting else "")

    def _count_questions(self) -> None:
        """Put the number of questions on the Review tab, unless the whole list is about to load."""
        if (labelling := self.loader.labelling) and SlowTab.REVIEW not in self.loader.wanted_tabs:
            self._name_review_tab(f"{labelling.unanswered:,}+" if labelling.unanswered else "")

    def _name_review_tab(self, count: str) -> None:
        title = self._pages[self.review]
        self.tabs.setTabText(
            self.tabs.indexOf(self.review), f"{title} ({count})" if count else title
        )

    def _open(self, place: SentenceLocation) -> None:
        main = self._context.widget.window()
        with showing_errors(self):
            self._context.session.text(place.record_id)  # Refuses a record that has been removed.
            self._context.go_to(place.record_id, place.start)
            # A child window always stays above its parent, and would cover the sentence.
            if self.frameGeometry().intersects(main.geometry()):
                self.hide()
                self._context.show_message(tr("Ctrl+D returns to the lead's view."))
            main.raise_()
            main.activateWindow()

    def _save_report(self) -> None:
        with showing_errors(self):
            save_report(self._context, self)
