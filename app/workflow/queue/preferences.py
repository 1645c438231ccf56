"""The lead's settings for the queue: its strategy, its mode and the dev share."""

import time
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, select

from app.workflow.core.journal import Journal
from app.workflow.core.people import default_annotator
from app.workflow.core.project import Project
from app.workflow.core.splits import DEV_SHARE, refresh_splits
from app.workflow.models.active import set_active_model
from app.workflow.queue.relabelling import hide_assisted_work
from cner.store.settings import Setting
from cner_model.text import CnerError, Message
from db.tables.corpus import sentences

LARGEST_DEV_SHARE = 0.5


class QueueMode(StrEnum):
    """Whether the queue gives single sentences or whole records."""

    SENTENCES = "sentences"
    RECORDS = "records"
    """Whole records, each chosen for its best sentence."""
    FINISH = "finish"
    """The records that someone has started, and then whole records."""


MODE_NAMES = {
    QueueMode.SENTENCES: Message("Single sentences"),
    QueueMode.RECORDS: Message("Whole records"),
    QueueMode.FINISH: Message("Finish started records first"),
}

_STRATEGY = Setting("queue_strategy", "default")
_MODE = Setting("queue_mode", QueueMode.SENTENCES.value)
FINISHING_SINCE = Setting("queue_finishing_since", 0.0)
"""When the lead last chose to finish the started records."""


@dataclass(frozen=True, slots=True)
class QueuePreferences:
    """The ranking strategy, the queue's mode, and the share of text held out as dev."""

    strategy: str
    mode: QueueMode
    dev_share: float


def queue_mode(connection: Connection) -> QueueMode:
    return QueueMode(_MODE.get(connection))


def queue_preferences(connection: Connection) -> QueuePreferences:
    strategy, share = _STRATEGY.get(connection), DEV_SHARE.get(connection)
    return QueuePreferences(strategy, queue_mode(connection), share)


def set_queue_mode(project: Project, mode: QueueMode) -> None:
    """Change the queue's mode, and discard the stored ranking."""
    with project.write() as connection:
        _set_mode(connection, mode)
        set_active_model(connection, ranking_id="", ranked_for="")


def _set_mode(connection: Connection, mode: QueueMode) -> None:
    _MODE.set(connection, mode.value)
    if mode == QueueMode.FINISH:
        FINISHING_SINCE.set(connection, time.time())


def save_queue_preferences(project: Project, preferences: QueuePreferences) -> None:
    """Check and store the settings. A new dev share draws the dev set again."""
    # Imported here because the strategies load numpy, which would slow the window's start.
    from cner_model.active_learning import strategy_named

    strategy_named(preferences.strategy)
    if not 0 <= preferences.dev_share <= LARGEST_DEV_SHARE:
        raise CnerError(
            "The dev share must be from 0 to {most}%.", most=round(100 * LARGEST_DEV_SHARE)
        )
    with project.write() as connection:
        before = queue_preferences(connection)
        if preferences == before:
            return
        _STRATEGY.set(connection, preferences.strategy)
        if preferences.mode != before.mode:
            _set_mode(connection, preferences.mode)
        DEV_SHARE.set(connection, preferences.dev_share)
        if preferences.dev_share != before.dev_share:
            _draw_dev_again(connection)
        set_active_model(connection, ranking_id="", ranked_for="")


def _draw_dev_again(connection: Connection) -> None:
    in_dev = select(sentences.c.record_id, sentences.c.draw).where(sentences.c.split == "dev")
    before = set(connection.execute(in_dev))
    refresh_splits(connection)
    journal = Journal(connection, default_annotator(connection).id, "set_dev_share")
    journal.note_unlogged_work()
    drawn = set(connection.execute(in_dev)) - before
    hide_assisted_work(journal, {row.record_id for row in drawn})
    journal.close()
