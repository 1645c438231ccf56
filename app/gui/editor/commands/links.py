"""Commands that edit relations and codes. A project that uses neither shows none of them."""

from collections.abc import Iterator
from functools import partial

from app.gui.common.command import Command, Menu, command_group
from app.gui.editor import code_actions, relation_actions
from app.gui.editor.state import EditorState
from app.workflow.core.layers_in_use import LayerSettings
from cner_model.text import Message

CODE_KEYS = [f"Alt+{digit}" for digit in "123456789"]


def code_command(number: int) -> str:
    """Return the id of the command for the code with this index among the choices."""
    return f"code {number}"


def link_commands(settings: LayerSettings) -> Iterator[Command[EditorState]]:
    """Make the commands. Imported relations and codes can be removed even without their menus."""
    cycle = relation_actions.cycle
    yield from command_group(
        Menu.ENTITY if settings.relation_types else None,
        "relations",
        ("next_relation", Message("Next relation"), partial(cycle, step=1), "="),
        ("reverse", Message("Reverse the relation"), relation_actions.reverse, "Shift+R"),
    )
    yield from command_group(
        Menu.ENTITY if settings.coded_labels else None,
        "codes",
        ("clear_codes", Message("Remove or reject the codes"), code_actions.clear, "Alt+0"),
    )
    title = Message("Add or remove an offered code")
    for number, key in enumerate(CODE_KEYS):
        run = partial(code_actions.toggle, number=number)
        yield Command(code_command(number), title, run, None, "offered codes", (key,))
