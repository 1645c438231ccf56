"""The Project menu's commands for the lead's view, the report and the queue's mode."""

from typing import TYPE_CHECKING

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from app.workflow.queue.preferences import MODE_NAMES, QueueMode, queue_mode, set_queue_mode
from cner_model.text import Message

if TYPE_CHECKING:
    from app.gui.dashboard.window import DashboardWindow


def _window(context: WindowContext) -> "DashboardWindow":
    from app.gui.dashboard.window import open_dashboard

    return open_dashboard(context)


def _show_view(context: WindowContext) -> None:
    _window(context)


def _show_review(context: WindowContext) -> None:
    window = _window(context)
    window.tabs.setCurrentWidget(window.review)
    window.review.table.setFocus()


def _show_settings(context: WindowContext) -> None:
    window = _window(context)
    window.tabs.setCurrentWidget(window.settings)


def _save_report(context: WindowContext) -> None:
    from app.gui.dashboard.report_saving import save_report

    save_report(context, context.widget)


def _is_finishing(context: WindowContext) -> bool:
    with context.session.project.read() as connection:
        return queue_mode(connection) == QueueMode.FINISH


def _toggle_finishing(context: WindowContext) -> None:
    set_queue_mode(
        context.session.project, QueueMode.SENTENCES if _is_finishing(context) else QueueMode.FINISH
    )


_VIEWS: tuple[Command[WindowContext], ...] = tuple(
    Command(name, title, run, Menu.PROJECT, "lead", keys, lead_only=True)
    for name, title, run, keys in (
        ("lead_view", Message("The lead's view"), _show_view, ("Ctrl+D",)),
        ("review_list", Message("Review list"), _show_review, ("F6",)),
        ("training_settings", Message("Training and queue settings"), _show_settings, ()),
        ("save_report", Message("Save the report…"), _save_report, ()),
    )
)
COMMANDS: tuple[Command[WindowContext], ...] = (
    *_VIEWS,
    Command(
        "finish_records",
        MODE_NAMES[QueueMode.FINISH],
        _toggle_finishing,
        Menu.PROJECT,
        "training",
        lead_only=True,
        checked=_is_finishing,
    ),
)
