"""Remake the pictures of the README and the guides, from the demo.

    python -m tools.pictures

It trains the demo's models first, so the suggestions in the pictures are real.
"""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QApplication

from app.formats import WriteOptions, read_corpus, write_corpus
from app.gui.adjudication.window import AdjudicationWindow
from app.gui.canvas.column import MARGIN
from app.gui.common import preferences
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.gui.study.checks.answer_page import AnswerPage
from app.worker.foreground import train_layers_now
from app.workflow.annotation.browse import record_ids
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import open_project
from app.workflow.demo import DEMO_RECORDS, create_demo
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.prediction.run import Models
from app.workflow.study.checks.sampling import USUAL_SIZES, draw_sample, stratify
from app.workflow.study.writing import TableRequest, write_table
from app.workflow.team.disputes import find_disputes
from cner.store.model_file import read_models
from cner_model.text import Fragment, no_progress
from resources import RESOURCES
from tools.window_driver import WindowDriver, keep_preferences_in

IMAGES = RESOURCES.parent / "docs" / "images"
RECORD, SHARED_HEAD = "合成31", "皮肤粗糙、苍白、黄染"
_CALLOUT = "#c22f2f"


def take_screenshots(path: Path, language: str, suffix: str) -> None:
    keep_preferences_in(path.with_suffix(""))
    preferences.THEME.set("light")
    preferences.LANGUAGE.set(language)
    preferences.apply_preferences()
    with open_project(path) as project:
        window = MainWindow(AnnotationSession(project), add_all_commands, with_worker=False)
        driver = WindowDriver(window)
        (record,) = record_ids(window.session, RECORD)
        window.go_to(record, window.session.text(record).index("舌面"))
        driver.wait_until_idle()
        save(sentence_picture(driver), f"guide-suggestions-{suffix}")
        window.go_to(record, window.session.text(record).index("胃溃疡"))
        driver.wait_until_idle()
        save(relation_pictures(driver), f"guide-relations-{suffix}")
        window.go_to(record, window.session.text(record).index(SHARED_HEAD))
        driver.wait_until_idle()
        save(pin_pictures(driver), "guide-pin")
        driver.press("Esc", "Shift+Tab", "Shift+Tab")
        assert window.canvas.column
        window.canvas.column.place(window.editor_state.index - 1, MARGIN)
        driver.wait_until_idle()
        if suffix == "en":
            save(window.grab(), "demo")
        save(with_callouts(window), f"guide-window-{suffix}")
        save(check_picture(window.session, path.with_suffix(".csv")), f"study-check-{suffix}")
        if suffix == "en":
            save(adjudication_picture(window, path.parent), "adjudication")
        window.close()


def sentence_picture(driver: WindowDriver) -> QPixmap:
    canvas = driver.window.canvas
    assert canvas.column
    placed = canvas.column.placed(driver.window.editor_state.index)
    assert placed
    area = QRect(0, round(placed.top) - 2, canvas.viewport().width(), placed.layout.height + 4)
    return canvas.viewport().grab(area)


def pin_pictures(driver: WindowDriver) -> QPixmap:
    """Picture the sentence with its first fragment pinned, and then with its three entities."""
    driver.press("C")
    driver.drag("皮肤")
    driver.press("P")
    driver.drag("苍白")
    before = sentence_picture(driver)
    for words in ("粗糙", "苍白", "黄染"):
        driver.drag(words)
        driver.press("1")
    return stacked(before, sentence_picture(driver))


def relation_pictures(driver: WindowDriver) -> QPixmap:
    """Picture the sentence with its suggested relations, and then while its disease is linked."""
    before = sentence_picture(driver)
    driver.press("Tab", "-")
    after = sentence_picture(driver)
    driver.press("Esc", "Esc")
    return stacked(before, after)


def check_picture(session: AnnotationSession, out: Path) -> QPixmap:
    """Picture a patient of the sample from a column of the demo's table."""
    project = session.project
    models = Models(read_models(project), may_load_here=True)
    table = write_table(project, models, TableRequest(out, groups={"发热": ["发热"]}))
    population = stratify(project, table, table.columns[0], ["发热", "体温"], no_progress)
    check = draw_sample(population, USUAL_SIZES, Random(0))
    page = AnswerPage(session, check)
    page.setContentsMargins(12, 12, 12, 12)
    page.resize(960, 440)
    page.start()
    page.show_patient([cell.value for cell in check.cells].index("present"))
    return page.grab()


def adjudication_picture(window: MainWindow, folder: Path) -> QPixmap:
    """Picture a demo record's labels beside a version that lacks a fragment and a relation."""
    project, corpus = window.session.project, read_corpus([DEMO_RECORDS])
    record = next(one for one in corpus.records if one.name.startswith("合成08"))
    record = replace(record, model_labelled=False, confirmed=(Fragment(0, len(record.text)),))
    ids = {one.surface(record.text): one.id for one in record.entities}
    other = replace(
        record,
        entities=tuple(
            replace(one, fragments=one.fragments[-1:]) if one.id == ids["皮肤…破溃"] else one
            for one in record.entities
        ),
        links=tuple(one for one in record.links if ids["外旋"] not in dict(one.arguments).values()),
    )
    for name, version in (("Version A", record), ("Version B", other)):
        write_corpus(
            [version], corpus.labels, file := folder / f"{name}.jsonl", WriteOptions("jsonl")
        )
        import_files(project, ImportRequest([file], annotator=name))
    dialog = AdjudicationWindow(window, find_disputes(project, no_progress))
    dialog.resize(1100, 680)
    dialog.show()
    QApplication.processEvents()
    return dialog.grab()


def stacked(before: QPixmap, after: QPixmap) -> QPixmap:
    both = QPixmap(before.width(), before.height() + after.height())
    both.setDevicePixelRatio(before.devicePixelRatio())
    both.fill()
    with QPainter(both) as painter:
        painter.drawPixmap(0, 0, before)
        painter.drawPixmap(0, round(before.deviceIndependentSize().height()), after)
    return both


def with_callouts(window: MainWindow) -> QPixmap:
    parts = window.workspace
    focus = window.canvas.point_of(window.editor_state.index, 0)
    places = (
        (parts.lists, QPoint(parts.lists.width() - 26, 18)),
        (parts.labels, QPoint(470, 14)),
        (window.canvas, QPoint(window.canvas.width() - 46, focus.y())),
        (parts.details, QPoint(parts.details.width() - 26, 22)),
        (parts.action_bar, QPoint(parts.action_bar.width() // 2 + 40, 20)),
        (window.status, QPoint(window.status.progress.x() - 14, 15)),
    )
    picture = window.grab()
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for letter, (widget, point) in zip("ABCDEF", places, strict=True):
            disc = QRectF(0, 0, 24, 24)
            disc.moveCenter(widget.mapTo(window, point))
            painter.setPen(QColor("white"))
            painter.setBrush(QColor(_CALLOUT))
            painter.drawEllipse(disc)
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, letter)
    return picture


def save(picture: QPixmap, name: str) -> None:
    IMAGES.mkdir(exist_ok=True)
    picture.save(str(IMAGES / f"{name}.png"))


def main() -> None:
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "1.5"}
    QApplication([]).setOrganizationName("pictures")
    with tempfile.TemporaryDirectory() as folder:
        demo = Path(folder, "demo.cner")
        create_demo(demo)
        with open_project(demo) as project:
            list(train_layers_now(project))
        for language, suffix in (("en", "en"), ("zh_CN", "zh")):
            copy = Path(folder, f"{suffix}.cner")
            shutil.copy(demo, copy)
            take_screenshots(copy, language, suffix)


if __name__ == "__main__":
    main()
