import threading

import pytest
from openpyxl import load_workbook
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from app.gui.common.i18n import install_language
from app.gui.dashboard import loader
from app.gui.dashboard.charts.axes import Scale
from app.gui.dashboard.window import DashboardWindow, open_dashboard
from app.gui.theme import apply_theme
from app.worker.foreground import train_now
from app.workflow.annotation import sentences
from app.workflow.core.layers import CODES, RELATIONS
from app.workflow.jobs.queue import JobKind, JobState, latest_job
from app.workflow.models.registry import current_version
from app.workflow.queue.preferences import QueueMode, QueuePreferences, queue_preferences
from app.workflow.reports.dashboard_data import labelling_revision
from app.workflow.reports.report import write_report
from app.workflow.training.preferences import training_preferences
from cner_model.text import Record
from tests.layer_samples import add_layers, linked_record
from tests.lead_samples import rare_visits, relabelled, train_lexicon, visit, visits
from tests.samples import add_records, person, session_of, shown, views
from tools.window_driver import SMALL_SCREEN, wait_until


class Lead:
    """The lead's view over the real main window."""

    def __init__(self, driver, key="Ctrl+D"):
        self.driver, self.click_widget, self.press = driver, driver.click_widget, driver.press
        driver.return_to_window()
        driver.press(key)
        self.view = driver.window.findChild(DashboardWindow)
        wait_until(lambda: QApplication.activeWindow() is self.view)

    def loaded(self):
        project, source = self.driver.window.session.project, self.view.loader
        wait_until(
            lambda: source.revision == labelling_revision(project) and source.background.is_idle
        )
        return self

    def switch_to(self, page):
        bar = self.view.tabs.tabBar()
        self.click_widget(bar, bar.tabRect(self.view.tabs.indexOf(page)).center())
        page.grab()
        return page

    def click_row(self, table, row):
        self.click_widget(table.viewport(), table.visualRect(table.model().index(row, 1)).center())

    def click_spot(self, chart, choice):
        hotspot = next(hotspot for hotspot in chart.hotspots if hotspot.choice == choice)
        self.click_widget(chart, hotspot.area.center().toPoint())


def cells(table):
    model, role = table.model(), Qt.ItemDataRole.AccessibleTextRole
    return [
        [model.index(row, column).data(role) for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def read(project, function, *arguments):
    with project.read() as connection:
        return function(connection, *arguments)


@pytest.fixture
def trained(file_project):
    """Two versions; the second has one wrong label and one miss on the dev set."""
    odd = relabelled(visit(50, "dev"), "Disease"), visit(51, "dev", symptom="耳鸣")
    add_records(file_project, *visits(2), *visits(18, "dev", first=100), *odd, "今日查房。")
    train_lexicon(file_project)
    add_records(file_project, *visits(20, first=2))
    train_lexicon(file_project)


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("zh_CN", "dark")])
def test_every_page_of_an_empty_project_paints_and_fits_a_small_screen(
    open_window, language, theme
):
    install_language(language)
    apply_theme(theme)
    lead = Lead(open_window()).loaded()
    for place in range(lead.view.tabs.count()):
        assert lead.switch_to(lead.view.tabs.widget(place)).isVisible()
    least = lead.view.minimumSizeHint()
    assert least.width() <= SMALL_SCREEN[0]
    assert least.height() <= SMALL_SCREEN[1]
    assert lead.view.overview.sentences.value.text() == "0"


def test_figures_curve_and_confusions_open_onto_their_sentences(open_window, trained):
    lead = Lead(open_window()).loaded()
    overview = lead.switch_to(lead.view.overview)
    assert (overview.sentences.value.text(), overview.entities.value.text()) == ("42", "126")
    assert overview.score.value.text() == f"{2 * 58 / (60 + 59):.1%}"
    assert [hotspot.tip.splitlines()[0] for hotspot in overview.by_characters.hotspots] == [
        "Version 1",
        "Version 2",
    ]
    assert cells(lead.switch_to(lead.view.corpus).labels)[0][:4] == ["症状", "83", "44", "39"]
    scores = lead.switch_to(lead.view.scores)
    lead.click_spot(scores.bars, "Disease")
    assert [row[0] for row in cells(scores.table)] == ["Wrong label"]
    lead.click_spot(scores.matrix, ("Symptom", None))
    assert [row[3] for row in cells(scores.table)] == ["耳鸣 [症状]"]
    lead.click_row(scores.table, 0)
    lead.press("Return")
    assert "耳鸣" in lead.driver.sentence


def test_a_likely_error_is_corrected_undone_and_dismissed(open_window, file_project):
    *_, record = add_records(file_project, *visits(30), relabelled(visit(99), "Disease"))
    lead = Lead(open_window(), "F6").loaded()
    page, session = lead.view.review, lead.driver.window.session
    lead.click_widget(page.detail.correct)
    assert (shown(session, record)[0].split()[0], page.listed) == ("Symptom", [])
    lead.press("Ctrl+Z")
    wait_until(page.undo.isHidden)
    assert (shown(session, record)[0].split()[0], len(page.listed)) == ("Disease", 1)
    lead.click_widget(page.detail.dismiss)
    assert (shown(session, record)[0].split()[0], lead.loaded().view.review.listed) == (
        "Disease",
        [],
    )


def test_a_flag_is_shown_as_typed_and_answered_while_others_work(open_window, file_project):
    text = "𬌗痛 <b>x</b> &amp;"
    record, other = add_records(file_project, text, "今日查房。")
    wang = session_of(file_project, "Wang")
    sentences.flag(wang, views(wang, record)[0].sentence, "<i>Symptom?</i>")
    lead = Lead(open_window(), "F6").loaded()
    detail = lead.view.review.detail
    assert QTextDocumentFragment.fromHtml(detail.sentence.text()).toPlainText() == text
    assert detail.reason.text() == "Wang asks: <i>Symptom?</i>"
    lead.click_widget(detail.answer)
    QTest.keyClicks(detail.answer, "Yes, ")
    sentences.confirm(wang, views(wang, other))
    lead.loaded()
    QTest.keyClicks(detail.answer, "always")
    lead.press("Return")
    assert views(wang, record)[0].flags[0].answer == "Yes, always"
    lead.click_widget(detail.remove)
    assert views(wang, record)[0].flags == ()


def test_the_worker_checks_the_labels_on_request(open_window, file_project):
    wrong = relabelled(visit(99, symptom="耳鸣"), "Disease")
    add_records(file_project, *rare_visits(30), wrong)
    train_lexicon(file_project)
    lead = Lead(open_window(with_worker=True), "F6").loaded()
    page = lead.view.review
    assert page.listed == []
    lead.click_widget(page.check)
    wait_until(lambda: page.listed, 90)
    assert cells(page.table)[0][:3] == ["Model disagrees", wrong.name, wrong.text]
    assert not page.check.isEnabled()


def test_retrain_cancel_and_going_back(open_window, trained, file_project):
    lead = Lead(open_window()).loaded()
    bar, history = lead.view.job_bar, lead.switch_to(lead.view.history)
    lead.click_row(history.table, 0)
    assert not history.go_back.isEnabled()
    lead.click_row(history.table, 1)
    lead.click_widget(history.go_back)
    assert read(file_project, current_version).number == 1
    wait_until(lambda: [row[-1] for row in cells(history.table)] == ["Kept", "In use"])
    lead.click_widget(bar.retrain)
    wait_until(bar.cancel.isVisible)
    assert not bar.retrain.isEnabled()
    lead.click_widget(bar.cancel)
    assert read(file_project, latest_job, JobKind.TRAIN).state == JobState.CANCELLED
    wait_until(lambda: cells(history.table)[0][-1].startswith("Cancelled"))


def test_settings_are_applied_together_or_not_at_all(open_window, file_project, boxes):
    lead = Lead(open_window()).loaded()
    page, before = lead.switch_to(lead.view.settings), read(file_project, queue_preferences)
    for box, typed in ((page.model, "crf"), (page.strategy, "random"), (page.mode, "Whole")):
        QTest.keyClicks(box, typed)
    page.interval.setValue(0)
    page.dev_share.setValue(12.5)
    page.settings.setPlainText("iterations=many")
    lead.click_widget(page.save)
    assert ("iterations" in boxes[0], read(file_project, queue_preferences)) == (True, before)
    page.settings.clear()
    QTest.keyClicks(page.known_settings, "iter")
    QTest.keyClicks(page.settings, "0")
    lead.click_widget(page.save)
    training = read(file_project, training_preferences)
    assert (training.config.model, list(training.config.settings)) == ("crf", ["iterations"])
    assert training.retrain_every == 0
    assert read(file_project, queue_preferences) == QueuePreferences(
        "random", QueueMode.RECORDS, 0.125
    )
    assert not page.save.isEnabled()


def test_a_test_set_is_frozen_and_released(open_window, file_project, boxes):
    add_records(file_project, *(Record(f"r{at}", f"第{at}天查房。") for at in range(10)))
    lead = Lead(open_window()).loaded()
    lead.switch_to(lead.view.settings)
    card = lead.view.test_set
    card.count.setValue(3)
    lead.click_widget(card.freeze)
    assert lead.loaded().view.test_set.state.text().startswith("Test records: 3.")
    lead.click_widget(card.release)
    assert lead.loaded().view.test_set.state.text().endswith("Records to draw from: 10.")


def test_the_workbook_is_saved_in_the_interfaces_language(
    open_window, tmp_path, monkeypatch, boxes
):
    install_language("zh_CN")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "周报"), ""))
    lead = Lead(open_window()).loaded()
    lead.click_widget(lead.view.report)
    assert load_workbook(tmp_path / "周报.xlsx").sheetnames[:2] == ["摘要", "进度"]


def test_a_long_load_leaves_the_window_usable_and_stops_when_it_closes(open_window, monkeypatch):
    ended = threading.Event()

    def endless(project, viewer, progress):
        try:
            while not ended.wait(0.005):
                progress(loader.Message("Reading the labels"), 1, 2)
        finally:
            ended.set()

    monkeypatch.setattr(loader, "read_labelling_figures", endless)
    lead = Lead(open_window())
    bar = lead.view.job_bar.bar
    wait_until(lambda: bar.isVisible() and 2 * bar.value() == bar.maximum() > 0)
    assert lead.switch_to(lead.view.settings).isVisible()
    lead.driver.window.close()
    assert ended.is_set()
    assert not lead.view.isVisible()


def test_a_large_project_loads_the_slow_tabs_when_they_are_opened(
    open_window, file_project, monkeypatch
):
    monkeypatch.setattr(loader, "SMALL_PROJECT", 5)
    *_, record = add_records(file_project, *visits(30), relabelled(visit(99), "Disease"))
    wang = session_of(file_project, "Wang")
    sentences.flag(wang, views(wang, record)[0].sentence, "Why?")
    lead = Lead(open_window()).loaded()
    view, tabs = lead.view, lead.view.tabs
    assert (view.overview.entities.value.text(), cells(view.corpus.splits)) == ("93", [])
    assert (tabs.tabText(tabs.indexOf(view.review)), view.review.listed) == ("Review (1+)", [])
    lead.switch_to(view.review)
    assert len(lead.loaded().view.review.listed) == 2
    assert tabs.tabText(tabs.indexOf(view.review)) == "Review (2)"
    lead.switch_to(view.corpus)
    assert cells(lead.loaded().view.corpus.splits)[0][-2] == "93"
    add_records(file_project, visit(100))
    assert cells(lead.loaded().view.corpus.splits)[0][-2] == "96"


def test_the_dashboard_is_rebuilt_for_another_language(open_window):
    lead = Lead(open_window()).loaded()
    assert open_dashboard(lead.driver.window) is lead.view
    install_language("zh_CN")
    wait_until(lambda: lead.driver.window.findChild(DashboardWindow, "lead") is None)
    assert open_dashboard(lead.driver.window).windowTitle() == "负责人视图"


@pytest.mark.parametrize(
    ("low", "high", "finest", "ticks"),
    [
        (0, 36_262, 1, [0, 10_000, 20_000, 30_000, 40_000]),
        (0, 0, 1, [0, 1]),
        (0.51, 0.9, 0.01, [0.5, 0.6, 0.7, 0.8, 0.9]),
    ],
)
def test_ticks_are_round_and_cover_the_values(low, high, finest, ticks):
    assert Scale.covering(low, high, 5, finest).ticks == pytest.approx(ticks)


def test_other_layers_appear_only_in_a_project_that_has_them(open_window, file_project, tmp_path):
    lead = Lead(open_window()).loaded()
    corpus, scores = lead.view.corpus, lead.view.scores
    assert (scores.layer.isHidden(), corpus.layers.tabBar().isHidden()) == (True, True)
    add_layers(file_project)
    add_records(file_project, linked_record("一"), linked_record("二", "dev"))
    train_now(file_project, task="codes")
    wait_until(lambda: lead.loaded() and scores.layer.count() == 2)
    assert cells(corpus.links[RELATIONS]) == [["Site", "症状", "检查", "18"]]
    assert ["ICD:R52", "疼痛", "6"] in cells(corpus.links[CODES])
    QTest.keyClick(lead.switch_to(scores).layer, Qt.Key.Key_Down)
    assert [row[:4] for row in cells(scores.layer_table)] == [
        [name, "9", "9", "9"] for name in ("All", "ICD")
    ]
    assert {"Codes", "In use"} < set(cells(lead.view.history.table)[0])
    write_report(file_project, person(file_project), tmp_path / "report.xlsx")
    assert {"Relations", "Codes", "Layer scores"} < {
        *load_workbook(tmp_path / "report.xlsx").sheetnames
    }
