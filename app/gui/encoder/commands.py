"""The Project menu's command for the pretrained encoder."""

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from cner_model.text import Message


def _show_dialog(context: WindowContext) -> None:
    from app.gui.encoder.dialog import EncoderDialog

    dialog = context.widget.findChild(EncoderDialog) or EncoderDialog(context)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()


COMMANDS: tuple[Command[WindowContext], ...] = (
    Command(
        "encoder",
        Message("Pretrained encoder…"),
        _show_dialog,
        Menu.PROJECT,
        "training",
        lead_only=True,
    ),
)
