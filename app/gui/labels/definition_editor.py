"""The base of the dialogs that edit labels and relation types."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QInputDialog

from app.gui.common.context import WindowContext
from app.gui.common.dialogs import showing_errors
from app.gui.common.i18n import tr
from app.gui.common.tasks import run_task
from app.gui.widgets.controls import button
from app.workflow.core.change import Change
from cner_model.text import Progress


class DefinitionEditor(QDialog):
    """Shows a list of definitions beside a form for one of them, which Done saves."""

    def __init__(self, context: WindowContext, title: str) -> None:
        super().__init__(context.widget)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._context, self._session = context, context.session
        self.add = button(tr("Add"), self._add)
        self.merge = button(tr("Merge into…"), self._merge)
        self.remove = button(tr("Remove"), self._remove)
        self.finish = button(tr("Done"), self.accept, "primary")

    def accept(self) -> None:
        if self._save():
            super().accept()

    def _list(self, chosen_id: str | None) -> None:
        """List the definitions, and show the chosen one in the form."""
        raise NotImplementedError

    def _save(self) -> bool:
        """Save the form if it is edited, and return whether it may now be left."""
        raise NotImplementedError

    def _add(self) -> None:
        raise NotImplementedError

    def _merge(self) -> None:
        raise NotImplementedError

    def _remove(self) -> None:
        raise NotImplementedError

    def _choose(self, title: str, prompt: str, ids: Mapping[str, str]) -> str | None:
        """Ask for one of the names in `ids`, and return its id."""
        name, accepted = QInputDialog.getItem(self, title, prompt, list(ids), editable=False)
        return ids[name] if accepted else None

    def _run(self, work: Callable[[Progress], Change], then_show: str | None) -> bool:
        with showing_errors(self):
            change = run_task(self, self.windowTitle(), work, session=self._session)
            if change is not None:
                self._context.apply_change(change)
                self._list(then_show)
                return True
        return False
