"""The menu entries of this package."""

from typing import TYPE_CHECKING

from app.gui.common.command import Command, Menu
from app.gui.common.context import Desk
from app.workflow.queue.preferences import MODE_NAMES, Mode, queue_mode, set_queue_mode
from cner_model.text import Message

if TYPE_CHECKING:
    from app.gui.dashboard.window import LeadWindow


def _window(desk: Desk) -> "LeadWindow":
    from app.gui.dashboard.window import open_lead_window

    return open_lead_window(desk)


def _show_view(desk: Desk) -> None:
    _window(desk)


def _show_review(desk: Desk) -> None:
    window = _window(desk)
    window.tabs.setCurrentWidget(window.review)
    window.review.table.setFocus()


def _show_settings(desk: Desk) -> None:
    window = _window(desk)
    window.tabs.setCurrentWidget(window.settings)


def _save_report(desk: Desk) -> None:
    from app.gui.dashboard.saving import save_report

    save_report(desk, desk.widget)


def _is_finishing(desk: Desk) -> bool:
    with desk.session.project.read() as connection:
        return queue_mode(connection) == Mode.FINISH


def _toggle_finishing(desk: Desk) -> None:
    set_queue_mode(desk.session.project, Mode.SENTENCES if _is_finishing(desk) else Mode.FINISH)


_VIEWS: tuple[Command[Desk], ...] = tuple(
    Command(name, title, run, Menu.PROJECT, "lead", keys, lead_only=True)
    for name, title, run, keys in (
        ("lead_view", Message("The lead's view"), _show_view, ("Ctrl+D",)),
        ("review_list", Message("Review list"), _show_review, ("F6",)),
        ("training_settings", Message("Training and queue settings"), _show_settings, ()),
        ("save_report", Message("Save the report…"), _save_report, ()),
    )
)
COMMANDS: tuple[Command[Desk], ...] = (
    *_VIEWS,
    Command(
        "finish_records",
        MODE_NAMES[Mode.FINISH],
        _toggle_finishing,
        Menu.PROJECT,
        "training",
        lead_only=True,
        checked=_is_finishing,
    ),
)
