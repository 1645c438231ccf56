"""The View menu's commands."""

from collections.abc import Callable
from functools import partial

from app.gui.common import preferences
from app.gui.common.command import Command, Menu, command_group
from app.gui.common.i18n import INTERFACE_LANGUAGES, tr
from app.gui.common.preferences import Preference, apply_preferences
from app.gui.main_window.window import MainWindow
from cner_model.text import Message

_SMALLEST_ZOOM, _ZOOM_STEP, _LARGEST_ZOOM = 70, 10, 250


def _step_zoom(window: MainWindow, step: int) -> None:
    _zoom(window, preferences.ZOOM_PERCENT.get() + step * _ZOOM_STEP)


def _zoom(window: MainWindow, percent: int = 100) -> None:
    percent = min(max(percent, _SMALLEST_ZOOM), _LARGEST_ZOOM)
    preferences.ZOOM_PERCENT.set(percent)
    window.canvas.set_zoom(percent / 100)
    window.show_message(tr("Zoom {percent}%", percent=percent))


def _toggle_blind(window: MainWindow) -> None:
    session = window.session
    session.hide_suggestions = not session.hide_suggestions
    preferences.BLIND.within(session).set(session.hide_suggestions)
    window.editor_state.refresh()


def _show_uncertainty(window: MainWindow) -> None:
    is_on, view = preferences.SHADES_UNCERTAINTY.get(), window.editor_state.view
    window.canvas.set_shades_uncertainty(is_on)
    window.editor_state.reload()
    if is_on and view and view.entropy:
        window.show_message(
            tr("The deeper the shade, the less sure the model is of that character.")
        )
    elif is_on:
        window.show_message(tr("There is no prediction for this sentence."))


def _show_panels(window: MainWindow) -> None:
    window.workspace.show_panels()


def _set_order(window: MainWindow, *, queue: bool) -> None:
    window.workspace.tabs.setCurrentIndex(0 if queue else 1)


def _find_record(window: MainWindow) -> None:
    preferences.SHOWS_LISTS.set(True)
    _show_panels(window)
    _set_order(window, queue=False)
    window.workspace.records.name.setFocus()
    window.workspace.records.name.selectAll()


def _toggle_command(
    name: str,
    title: Message,
    key: str,
    setting: Preference[bool],
    show: Callable[[MainWindow], None],
) -> Command[MainWindow]:
    def flip(window: MainWindow) -> None:
        setting.set(not setting.get())
        show(window)

    return Command(
        name, title, flip, Menu.VIEW, "switches", (key,), checked=lambda _: setting.get()
    )


def _option_command(setting: Preference[str], value: str, title: Message) -> Command[MainWindow]:
    def choose(window: MainWindow) -> None:
        setting.set(value)
        apply_preferences()
        if setting is preferences.LANGUAGE:
            window.editor_state.reload()
            window.rebuild()

    name = f"{setting.key} {value}"
    return Command(
        name, title, choose, Menu.VIEW, setting.key, checked=lambda _: setting.get() == value
    )


VIEW_COMMANDS: list[Command[MainWindow]] = [
    Command(
        "follow_queue",
        Message("Work through the queue"),
        partial(_set_order, queue=True),
        Menu.VIEW,
        "order",
        ("Ctrl+1",),
        checked=lambda window: window.navigator.follows_queue,
    ),
    Command(
        "follow_records",
        Message("Work through the records"),
        partial(_set_order, queue=False),
        Menu.VIEW,
        "order",
        ("Ctrl+2",),
        checked=lambda window: not window.navigator.follows_queue,
    ),
    Command("find_record", Message("Find a record"), _find_record, Menu.VIEW, "order", ("Ctrl+G",)),
    Command(
        "blind",
        Message("Hide suggestions (blind)"),
        _toggle_blind,
        Menu.VIEW,
        "switches",
        ("Ctrl+B",),
        checked=lambda window: window.session.hide_suggestions,
    ),
    _toggle_command(
        "uncertainty",
        Message("Show uncertainty and confidence"),
        "Ctrl+U",
        preferences.SHADES_UNCERTAINTY,
        _show_uncertainty,
    ),
    _toggle_command(
        "lists", Message("Queue and records"), "Ctrl+3", preferences.SHOWS_LISTS, _show_panels
    ),
    _toggle_command(
        "details", Message("Details and guideline"), "F2", preferences.SHOWS_DETAILS, _show_panels
    ),
    *command_group(
        Menu.VIEW,
        "zoom",
        ("zoom_in", Message("Zoom in"), partial(_step_zoom, step=1), "Ctrl+= Ctrl++"),
        ("zoom_out", Message("Zoom out"), partial(_step_zoom, step=-1), "Ctrl+-"),
        ("zoom_reset", Message("Actual size"), _zoom, "Ctrl+0"),
    ),
    _option_command(preferences.THEME, "system", Message("Follow the system")),
    _option_command(preferences.THEME, "light", Message("Light")),
    _option_command(preferences.THEME, "dark", Message("Dark")),
    _option_command(preferences.LANGUAGE, "system", Message("Follow the system")),
    *(
        _option_command(preferences.LANGUAGE, code, Message("{name}", name=name))
        for code, name in INTERFACE_LANGUAGES.items()
    ),
]
