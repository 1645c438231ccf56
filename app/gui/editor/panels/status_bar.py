"""The main window's status bar."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from app.gui.common import preferences
from app.gui.common.i18n import tr, translated
from app.gui.editor.menus import Menus
from app.gui.editor.panels.header import command_button
from app.gui.theme import Role, plain_label, plain_tip, styled
from app.gui.widgets.elided_label import ElidedLabel
from app.workflow.jobs.queue import JobKind, JobState
from app.workflow.jobs.status import TrainingStatus
from cner_model.encoders.installed import installed_encoder
from cner_model.taggers.neural.settings import uses_encoder

_MESSAGE_MILLISECONDS = 7000
_BAR_STEPS = 1000


class StatusBar(QStatusBar):
    """Shows brief messages, the project's progress, and the state of training."""

    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.message, self.training = ElidedLabel(), ElidedLabel("muted")
        self.progress = plain_label("", "muted")
        self.bar = QProgressBar(maximum=_BAR_STEPS, textVisible=False)
        self.bar.setFixedSize(110, 8)
        self.training.setMaximumWidth(420)
        self.buttons = {
            name: command_button(menus, name, text)
            for name, text in (("retrain", tr("Retrain")), ("cancel_training", tr("Cancel")))
            if name in menus.commands
        }
        self.encoder = command_button(menus, "encoder", "") if "encoder" in menus.commands else None
        self._has_told_of_encoder = False
        self._message_timer = QTimer(self, interval=_MESSAGE_MILLISECONDS, singleShot=True)
        self._message_timer.timeout.connect(lambda: self.show_message(""))
        self._last_job: int | None = None
        self.setSizeGripEnabled(False)
        self.setContentsMargins(10, 0, 6, 0)
        self.addWidget(self.message, 1)
        self.progress.setContentsMargins(8, 0, 16, 0)
        for widget in (self.progress, self.training, self.bar, *self.buttons.values()):
            self.addPermanentWidget(widget)
        if self.encoder:
            self.addPermanentWidget(self.encoder)
            self.encoder.hide()
        self._show_busy(False)

    def show_message(self, text: str, role: Role = "") -> None:
        styled(self.message, role).show_text(text)
        if text:
            self._message_timer.start()

    def show_progress(self, confirmed: int, sentences: int) -> None:
        self.progress.setText(
            tr(
                "{confirmed:,} of {count:,} sentences confirmed",
                confirmed=confirmed,
                count=sentences,
            )
        )

    def show_training(self, status: TrainingStatus) -> None:
        job, last = status.active, status.last
        # Refresh jobs start and end too often for the buttons to follow them.
        self._show_busy(job is not None and job.kind != JobKind.REFRESH)
        if job:
            self.bar.setValue(_BAR_STEPS * job.done // job.total if job.total else 0)
        styled(self.training, "danger" if status.has_failed and not job else "muted")
        self.training.show_text(_summary(status))
        if last and last.message and not job:
            self.training.setToolTip(plain_tip(translated(last.message)))
        number = last.number if last else 0
        if last and last.message and self._last_job not in (None, number):
            self.show_message(translated(last.message), "danger" if status.has_failed else "")
        self._last_job = number
        self._show_encoder(status)

    def _show_encoder(self, status: TrainingStatus) -> None:
        """Offer the lead the encoder once there is a model, or say that the model's is missing."""
        if self.encoder is None:
            return
        missing = status.encoder if status.encoder and not status.encoder.is_installed else None
        config = status.model.config if status.model else None
        is_offered = bool(
            config
            and preferences.OFFERS_ENCODER.get()
            and uses_encoder(config)
            and not installed_encoder(config.language)
        )
        self.encoder.setText(tr("Encoder missing…") if missing else tr("Better suggestions…"))
        self.encoder.setVisible(is_offered or bool(missing))
        if missing and not self._has_told_of_encoder:
            self._has_told_of_encoder = True
            self.show_message(translated(missing.missing_message), "warning")

    def _show_busy(self, is_busy: bool) -> None:
        self.bar.setVisible(is_busy)
        for name, button in self.buttons.items():
            button.setVisible(is_busy == (name == "cancel_training"))


def _summary(status: TrainingStatus) -> str:
    job = status.active
    if job and job.state == JobState.STOPPING:
        return tr("Stopping…")
    if job:
        return translated(job.message) if job.message else tr("Starting…")
    if status.has_failed and status.last and status.last.message:
        return translated(status.last.message)
    if status.model is None:
        return tr("Suggestions come with the pack") if status.in_pack else tr("No model yet")
    return tr(
        "Model {number}, trained on {count:,} sentences",
        number=status.model.number,
        count=status.model.trained_on.sentences,
    )
