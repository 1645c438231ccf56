"""Every command of every feature, in the order of the menus."""

from typing import TYPE_CHECKING

from app.gui.launch import commands as launch
from app.gui.lead import commands as lead
from app.gui.safety import commands as safety
from app.gui.team import commands as team
from app.gui.transfer import commands as transfer
from app.gui.vocabulary import commands as vocabulary
from app.gui.workbench.commands import desk, entities, sentences, view

if TYPE_CHECKING:
    from app.gui.workbench.window import MainWindow


def mount_commands(window: "MainWindow") -> None:
    menus, bench = window.menus, window.bench
    menus.mount(desk.HISTORY_COMMANDS, window)
    menus.mount(entities.label_commands(bench.session.labels), bench, on_canvas=True)
    menus.mount(entities.ENTITY_COMMANDS, bench, on_canvas=True)
    menus.mount(sentences.VERDICT_COMMANDS, window.navigator, on_canvas=True)
    menus.mount(desk.CANVAS_COMMANDS, window, on_canvas=True)
    menus.mount(sentences.MOVE_COMMANDS, window.navigator, on_canvas=True)
    for feature in (launch, transfer, safety, lead, vocabulary, team):
        menus.mount(feature.COMMANDS, window)
    menus.mount([*view.VIEW_COMMANDS, *desk.WINDOW_COMMANDS], window)
    menus.fill_menu_bar()
