"""The dialog that installs or removes the encoder. Labelling goes on while it downloads."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from app.gui.common import preferences
from app.gui.common.context import WindowContext
from app.gui.common.dialogs import ask, showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import TaskProgress
from app.gui.theme import Role, plain_label, styled
from app.gui.widgets.controls import button, row_of
from app.workflow.encoder.defaults import DEFAULT_ENCODERS
from app.workflow.encoder.installing import install_from_folder, install_from_hub, remove_encoder
from app.workflow.jobs.queue import request_retrain
from app.workflow.jobs.status import training_status
from cner_model.encoders.installed import PretrainedEncoder, installed_encoder
from cner_model.text import Cancelled, CnerError, Progress

_REFRESH_MILLISECONDS = 100
_BAR_STEPS = 1000


class EncoderDialog(QDialog):
    """Says what the encoder is for and how large it is, and installs it in a thread."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.widget)
        self._context, self._project = context, context.session.project
        self._language = self._project.language
        self._running: tuple[Future[PretrainedEncoder], TaskProgress] | None = None
        self._timer = QTimer(self, interval=_REFRESH_MILLISECONDS)
        self._timer.timeout.connect(self._follow)
        self.setWindowTitle(tr("Pretrained encoder"))
        self.state, self.stage = plain_label(wrap=True), plain_label(wrap=True)
        self.mirror = QLineEdit(placeholderText=tr("Only if huggingface.co cannot be reached"))
        self.offers = QCheckBox(tr("Offer it in the status bar"))
        self.offers.setChecked(preferences.OFFERS_ENCODER.get())
        self.offers.toggled.connect(preferences.OFFERS_ENCODER.set)
        self.bar = QProgressBar(textVisible=False)
        self.download = button("", self._download, "primary")
        self.from_folder = button(tr("Install from a folder…"), self._copy)
        self.show_folder = button(tr("Show its folder"), self._show_folder)
        self.remove = button(tr("Remove"), self._remove)
        self.cancel = button(tr("Cancel"), self._cancel)
        self._source = QWidget()
        self._lay_out()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_state()
        super().showEvent(event)

    def _lay_out(self) -> None:
        source = QFormLayout(self._source)
        source.setContentsMargins(0, 0, 0, 0)
        source.addRow(tr("Mirror"), self.mirror)
        source.addRow(self.offers)
        purpose = tr(
            "An encoder is a language model that was trained on general text. With it, the "
            "suggestions are better, most of all in the first hours of labelling. It runs on this "
            "PC, and no record text is sent anywhere. Retraining takes longer."
        )
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        for widget in (plain_label(purpose, wrap=True), self.state, self._source):
            layout.addWidget(widget)
        layout.addWidget(self.stage)
        layout.addWidget(self.bar)
        layout.addStretch()
        close = button(tr("Close"), self.hide)
        layout.addLayout(
            row_of(
                [self.from_folder, self.show_folder, self.remove],
                [self.cancel, close, self.download],
            )
        )
        self.setMinimumWidth(580)

    def _show_state(self) -> None:
        encoder, default = installed_encoder(self._language), DEFAULT_ENCODERS[self._language]
        if encoder:
            text = tr(
                "{name} is installed, and takes {size} MB. To install it on a PC without a "
                "network, copy its folder to that PC.",
                name=encoder.name,
                size=round(encoder.bytes_on_disk / 1e6),
            )
        else:
            text = tr(
                "{name} ({licence} licence) is a download of {size} MB. It is stored once, for all "
                "of your projects.",
                name=default.name,
                licence=default.licence,
                size=default.megabytes,
            )
        trained_with = training_status(self._project).encoder
        if trained_with and not trained_with.is_installed:
            text = f"{translated(trained_with.missing_message)}\n\n{text}"
        self.state.setText(text)
        self.download.setText(tr("Download {size} MB", size=default.megabytes))
        is_busy = self._running is not None
        for widget, is_shown in (
            (self._source, not encoder and not is_busy),
            (self.download, not encoder and not is_busy),
            (self.from_folder, not is_busy),
            (self.show_folder, bool(encoder) and not is_busy),
            (self.remove, bool(encoder) and not is_busy),
            (self.cancel, is_busy),
            (self.bar, is_busy),
            (self.stage, bool(self.stage.text())),
        ):
            widget.setVisible(is_shown)
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _download(self) -> None:
        language, mirror = self._language, self.mirror.text().strip() or None
        self._start(lambda progress: install_from_hub(language, None, None, mirror, progress))

    def _copy(self) -> None:
        language = self._language
        if folder := QFileDialog.getExistingDirectory(self, tr("Choose the encoder's folder")):
            self._start(lambda progress: install_from_folder(language, Path(folder), progress))

    def _start(self, install: Callable[[Progress], PretrainedEncoder]) -> None:
        progress, pool = TaskProgress(), ThreadPoolExecutor(1)
        self._running = pool.submit(install, progress.report), progress
        pool.shutdown(wait=False)
        application = QCoreApplication.instance()
        assert application
        for ending in (self.destroyed, application.aboutToQuit):
            ending.connect(lambda *_: progress.cancelled.set())
        self.bar.setMaximum(0)
        self._timer.start()
        self._tell(tr("Starting…"))

    def _cancel(self) -> None:
        if self._running:
            self._running[1].cancelled.set()
            self._tell(tr("Stopping…"))

    def _follow(self) -> None:
        assert self._running
        future, progress = self._running
        if future.done():
            self._timer.stop()
            self._running = None
            self._finish(future)
        elif progress.latest and not progress.cancelled.is_set():
            stage, done, total = progress.latest
            self.stage.setText(
                tr("{stage}. You can go on labelling meanwhile.", stage=translated(stage))
            )
            self.bar.setMaximum(_BAR_STEPS if total else 0)
            self.bar.setValue(_BAR_STEPS * done // total if total else 0)

    def _finish(self, future: Future[PretrainedEncoder]) -> None:
        self._tell("")
        try:
            encoder, status = future.result(), training_status(self._project)
            if status.model and not (status.encoder and status.encoder.folder == encoder.folder):
                request_retrain(self._project)
        except Cancelled:
            return
        except CnerError as error:
            self._tell(translated(error), "danger")
            self.show()
            return
        self._tell(tr("The encoder is installed. The next model will use it."))
        self._context.show_message(self.stage.text())

    def _show_folder(self) -> None:
        if encoder := installed_encoder(self._language):
            QDesktopServices.openUrl(QUrl.fromLocalFile(encoder.folder))

    def _remove(self) -> None:
        question = tr(
            "Remove the encoder from this PC? All of your projects in this language will then "
            "suggest without it. No labels are lost."
        )
        if ask(self, question, tr("Remove")):
            with showing_errors(self):
                remove_encoder(self._language)
            self._tell("")

    def _tell(self, text: str, role: Role = "muted") -> None:
        styled(self.stage, role).setText(text)
        self._show_state()
