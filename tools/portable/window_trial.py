"""Label a sentence in the window, wait for the worker's model, and take screenshots.

`check` runs this in the zip's own Python. Its arguments are the project and the pictures' prefix.
"""

import sys
import time

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QMenu

from app.gui.common.preferences import apply_preferences
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import Project, open_project
from app.workflow.jobs.status import training_status
from app.workflow.training.preferences import TrainingPreferences, save_training_preferences
from cner_model.tagger import TrainConfig
from tools.window_driver import WindowDriver, wait_until

_SENTENCES = 12
_QUICK = TrainingPreferences(TrainConfig(settings={"epochs": "2", "hidden_size": "8"}), 0)


def _has_trained(project: Project) -> bool:
    # Asking without a pause would take the processor from the worker, whose priority is lower.
    time.sleep(0.5)
    status = training_status(project)
    return status.model is not None or status.has_failed


def main(path: str, pictures: str) -> None:
    application = QApplication([])
    apply_preferences()
    with open_project(path) as project:
        save_training_preferences(project, _QUICK)
        window = MainWindow(AnnotationSession(project), add_all_commands)
        driver = WindowDriver(window)
        for _ in range(_SENTENCES):
            driver.wait_until_idle()
            driver.press("Shift+Right", "Shift+Right", "1", "Return")
        driver.press("F5")
        wait_until(lambda: _has_trained(project), seconds=900)
        assert training_status(project).encoder, "no model was trained with the encoder"
        driver.wait_until_idle()
        window.grab().save(f"{pictures}-window.png")
        menu = window.menuBar().actions()[0].menu()
        assert isinstance(menu, QMenu)
        menu.popup(window.mapToGlobal(QPoint()))
        menu.grab().save(f"{pictures}-menu.png")
        assert menu.font().families() == application.font().families(), "a menu has another font"
        menu.close()
        window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
