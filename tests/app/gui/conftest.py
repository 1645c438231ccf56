import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from app.gui.common import tasks
from app.gui.common.i18n import install_language
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.gui.theme import apply_theme
from app.workflow.models.active import active_model, set_active_model
from app.workflow.models.predictions import prediction_values
from cner_model.tagger import Prediction
from cner_model.text import Entity
from db.tables.training import predictions
from tests.samples import add_records, session_of, shown, views
from tools.window_driver import WindowDriver, keep_preferences_in


class Annotator(WindowDriver):
    @property
    def shown(self):
        """The open record's entities and suggestions, as the project stores them."""
        return shown(self.window.session, self.window.editor_state.page.record_id)

    @property
    def annotations(self):
        found = views(self.window.session, self.window.editor_state.page.record_id)
        return [annotation for view in found for annotation in view.annotations]

    @property
    def drawn(self):
        state = self.window.editor_state
        return state.page.sentence(state.index).entities

    @property
    def fragments(self):
        return [annotation.entity.fragments for annotation in self.annotations]

    @property
    def sentence(self):
        return self.window.current_sentence.span.of(self.window.editor_state.page.text)

    @property
    def confirmed(self):
        found = views(self.window.session, self.window.editor_state.page.record_id)
        return [view.confirmed for view in found]

    @property
    def status_message(self):
        return self.window.status.message.text()

    def label(self, words, key="1"):
        self.drag(words)
        self.press(key)


@pytest.fixture(autouse=True)
def no_progress_dialogs(monkeypatch):
    """Run tasks without a dialog, which off screen would never give the focus back."""
    monkeypatch.setattr(tasks, "_SECONDS_BEFORE_DIALOG", None)


@pytest.fixture
def open_window(qtbot, tmp_path, file_project):
    """Opens a window on the project, with any records added, at the first of them."""
    keep_preferences_in(tmp_path)
    apply_theme("light")
    windows = []

    def create(*records, project=file_project, name=None, with_worker=False):
        ids = add_records(project, *records) if records else []
        windows.append(
            MainWindow(session_of(project, name), add_all_commands, with_worker=with_worker)
        )
        annotator = Annotator(windows[-1])
        if ids:
            annotator.press("Ctrl+2")
            annotator.window.go_to(ids[0], 0)
        annotator.wait_until_idle()
        return annotator

    yield create
    for window in windows:
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    install_language("en")
    apply_theme("light")


@pytest.fixture
def predict(file_project):
    """Stores a prediction for the current sentence. Each entity is a label and spans."""

    def store_prediction(annotator, *entities, reopen=True):
        editor_state = annotator.window.editor_state
        sentence = editor_state.sentence
        found = [Entity.at(*one) for one in entities]
        tagging = Prediction(
            tuple(Entity(one.label, one.fragments, confidence=0.87) for one in found),
            [0.7] * (sentence.span.end - sentence.span.start),
            0.0,
        )
        with file_project.write() as connection:
            number = active_model(connection).round + 1
            row = prediction_values(sentence.text_key, number, "model-1", tagging)
            connection.execute(predictions.insert(), row)
            set_active_model(connection, round=number)
        if reopen:
            editor_state.session.focus(None)
            editor_state.go_to(editor_state.position)

    return store_prediction


@pytest.fixture
def boxes(monkeypatch):
    """The texts of the message boxes, each answered with its first button."""
    texts = []

    def answer(box):
        texts.append(box.text())
        for button in box.buttons():
            if box.buttonRole(button) == QMessageBox.ButtonRole.AcceptRole:
                button.click()

    monkeypatch.setattr(QMessageBox, "exec", answer)
    return texts
