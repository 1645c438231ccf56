"""The Settings tab."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr, translated
from app.gui.common.tasks import run_task
from app.gui.dashboard.cards import Card, DashboardPage
from app.gui.theme import plain_label
from app.gui.widgets.controls import button, row_of
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.splits import FEWEST_GROUPS
from app.workflow.queue.preferences import (
    LARGEST_DEV_SHARE,
    MODE_NAMES,
    QueueMode,
    QueuePreferences,
    queue_preferences,
    save_queue_preferences,
)
from app.workflow.reports.dashboard_data import ModelFigures
from app.workflow.training.preferences import (
    TrainingPreferences,
    parse_settings,
    save_training_preferences,
    training_preferences,
)
from cner_model.active_learning import STRATEGIES
from cner_model.catalogue import MODELS, settings_of
from cner_model.schemes import SCHEMES
from cner_model.text import Message

_SCHEME_SUMMARIES = {
    "multi-label": Message("Recommended: supports overlaps and gaps"),
    "biohd1234": Message("Supports gaps and shared fragments"),
    "bio": Message("Supports neither overlaps nor gaps"),
}
_STRATEGY_SUMMARIES = {
    "default": Message("Recommended: the most gain for the effort"),
    "random": Message("An unbiased sample"),
    "least-confidence": Message("The least confident predictions first"),
    "entropy": Message("The most uncertain characters first"),
}
_LONGEST_INTERVAL = 100_000


class SettingsPage(DashboardPage):
    """Edits the settings for training and the queue, and holds the test set's card."""

    changed = Signal()

    def __init__(self, session: AnnotationSession, test_set: QWidget) -> None:
        super().__init__()
        self._session, self._project = session, session.project
        self.model = _choices({name: model.summary for name, model in MODELS.items()})
        self.scheme = _choices({name: _SCHEME_SUMMARIES.get(name) for name in SCHEMES})
        self.strategy = _choices({name: _STRATEGY_SUMMARIES.get(name) for name in STRATEGIES})
        self.mode = QComboBox()
        for mode, name in MODE_NAMES.items():
            self.mode.addItem(translated(name), mode.value)
        self.settings = QPlainTextEdit(tabChangesFocus=True)
        self.settings.setPlaceholderText(tr("One KEY=VALUE per line. Most projects need none."))
        self.settings.setMaximumHeight(self.fontMetrics().height() * 5)
        self.known_settings = QComboBox(placeholderText=tr("Add a setting…"), maxVisibleItems=14)
        self.interval = QSpinBox(maximum=_LONGEST_INTERVAL, suffix=tr(" confirmed sentences"))
        self.interval.setSpecialValueText(tr("Only when I press Retrain"))
        self.dev_share = QDoubleSpinBox(maximum=100 * LARGEST_DEV_SHARE, decimals=1, suffix="%")
        self.state = plain_label(role="muted")
        self.revert = button(tr("Discard changes"), self._load)
        self.save = button(tr("Apply changes"), self._save, "primary")
        self._lay_out(test_set)
        self._load()
        for box in (self.model, self.scheme, self.strategy, self.mode):
            box.currentIndexChanged.connect(self._update_buttons)
        for signal in (
            self.settings.textChanged,
            self.interval.valueChanged,
            self.dev_share.valueChanged,
        ):
            signal.connect(self._update_buttons)
        self.model.activated.connect(self._fit_settings_to_model)
        self.known_settings.textActivated.connect(self._add_setting)

    def show_models(self, models: ModelFigures) -> None:
        self.reload_if_changed()

    def reload_if_changed(self) -> None:
        """Reload the fields if the stored settings have changed and nothing is being edited."""
        with self._project.read() as connection:
            stored = training_preferences(connection), queue_preferences(connection)
        if stored != (self._training, self._queue) and not self.save.isEnabled():
            self._load()

    def _lay_out(self, test_set: QWidget) -> None:
        training = _form(
            (tr("Model"), self.model),
            (tr("Scheme"), self.scheme),
            (tr("Model settings"), self.settings),
            ("", self.known_settings),
            (tr("Retrain after"), self.interval),
            note=tr(
                "These apply from the next retrain. The current model stays in use until then."
            ),
        )
        queue = _form(
            (tr("Strategy"), self.strategy),
            (tr("Order of work"), self.mode),
            (tr("Dev share"), self.dev_share),
            note=tr(
                "The dev set is a random share of the patients or records. Its sentences are "
                "mixed into the queue, labelled without suggestions and never trained on, so "
                "that the scores are unbiased. A project with fewer than {groups} records has "
                "no dev set. If you raise the share, added sentences that were confirmed with "
                "suggestions return to the queue.",
                groups=FEWEST_GROUPS,
            ),
        )
        cards = Card(tr("The model"), training), Card(tr("The queue"), queue)
        for card in cards:
            card.body.addStretch()
        self.add_row(*((card, 1) for card in cards))
        self.rows.addLayout(row_of([], [self.state, self.revert, self.save]))
        self.add_row((test_set, 1))
        self.rows.addStretch(1)

    def _load(self) -> None:
        with self._project.read() as connection:
            self._training = training_preferences(connection)
            queue = self._queue = queue_preferences(connection)
        config = self._training.config
        self._saved: tuple[object, ...] = ()
        for box, value in (
            (self.model, config.model),
            (self.scheme, config.scheme),
            (self.strategy, queue.strategy),
            (self.mode, queue.mode.value),
        ):
            box.setCurrentIndex(box.findData(value))
        self._fit_settings_to_model()
        self.interval.setValue(self._training.retrain_every)
        self.dev_share.setValue(100 * queue.dev_share)
        self._saved = self._entered()
        self._update_buttons()

    def _entered(self) -> tuple[object, ...]:
        boxes = (self.model, self.scheme, self.strategy, self.mode)
        return (
            *(box.currentData() for box in boxes),
            self.settings.toPlainText().strip(),
            self.interval.value(),
            self.dev_share.value(),
        )

    def _update_buttons(self) -> None:
        differs = self._entered() != self._saved
        self.save.setEnabled(differs)
        self.revert.setEnabled(differs)
        self.state.setText(tr("Not applied yet") if differs else "")

    def _fit_settings_to_model(self) -> None:
        """Show the chosen model's settings. Any model but the saved one starts with none."""
        config = self._training.config
        own = config.settings if self.model.currentData() == config.model else {}
        text = "\n".join(f"{key}={value}" for key, value in own.items())
        if text != self.settings.toPlainText():
            self.settings.setPlainText(text)
        defaults = settings_of(replace(config, model=self.model.currentData(), settings={}))
        lines = [f"{key}={value}".lower() for key, value in defaults.items()]
        if lines != list(map(self.known_settings.itemText, range(self.known_settings.count()))):
            self.known_settings.clear()
            self.known_settings.addItems(lines)
        self.known_settings.setEnabled(bool(lines))

    def _add_setting(self, line: str) -> None:
        self.known_settings.setCurrentIndex(-1)
        self.settings.appendPlainText(line)
        self.settings.setFocus()

    def _save(self) -> None:
        with showing_errors(self):
            lines = [line for line in self.settings.toPlainText().splitlines() if line.strip()]
            config = replace(
                self._training.config,
                model=self.model.currentData(),
                scheme=self.scheme.currentData(),
                settings=parse_settings(lines),
            )
            training = TrainingPreferences(config, self.interval.value())
            queue = QueuePreferences(
                self.strategy.currentData(),
                QueueMode(self.mode.currentData()),
                self.dev_share.value() / 100,
            )
            save_training_preferences(self._project, training)
            run_task(
                self,
                tr("Apply changes"),
                lambda _: save_queue_preferences(self._project, queue),
                session=self._session,
            )
            self._load()
            self.state.setText(tr("Applied"))
            self.changed.emit()


def _choices(summaries: Mapping[str, Message | None]) -> QComboBox:
    box = QComboBox()
    for name, summary in summaries.items():
        box.addItem(f"{name} · {translated(summary)}" if summary else name, name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def _form(*fields: tuple[str, QWidget], note: str) -> QFormLayout:
    form = QFormLayout(verticalSpacing=8, horizontalSpacing=14)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields:
        form.addRow(name, field)
    form.addRow(plain_label(note, "muted", wrap=True))
    return form
