"""The header and the notice above the canvas."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from app.gui.common.i18n import tr, translated
from app.gui.editor.menus import Menus
from app.gui.editor.navigation import Navigator
from app.gui.theme import plain_label, plain_tip, styled
from app.gui.widgets.elided_label import ElidedLabel
from app.workflow.core.layers import CODES, RELATIONS
from app.workflow.core.people import Role
from app.workflow.core.rows import FlagKind
from app.workflow.core.visibility import Blindness
from app.workflow.suggestions.annotations import SentenceView
from cner_model.text import Message

_WHY_BLIND = {
    Blindness.DEV: Message(
        "No suggestions here: this sentence is used to score the model. Mark every entity and "
        "attribute yourself."
    ),
    Blindness.TEST: Message(
        "No suggestions here: this record is in the test set, which scores the model. Mark every "
        "entity and attribute yourself."
    ),
    Blindness.DOUBLE: Message(
        "No suggestions here: two people label this record, to see how well they agree. Mark every "
        "entity and attribute yourself."
    ),
    Blindness.ASSIGNED: Message(
        "No suggestions here: the lead has asked for this record to be labelled blind. "
        "Mark every entity and attribute yourself."
    ),
}


def command_button(menus: Menus, name: str, text: str) -> QPushButton:
    """Make a flat button that runs a command."""
    commands = menus.commands[name]
    button = styled(QPushButton(text), "flat")
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setCheckable(commands.command.checked is not None)
    button.setToolTip(plain_tip(f"{commands.action.text()}  {menus.key_of(name)}".strip()))
    button.clicked.connect(lambda: menus.run(name))
    return button


class Header(QFrame):
    """Shows the record's name and patient, the sentence's number and state, and the label bar."""

    def __init__(self, navigator: Navigator, menus: Menus, palette: QWidget) -> None:
        super().__init__()
        self._navigator = navigator
        self._menus = menus
        self.name, self.state = ElidedLabel("subtitle"), ElidedLabel("muted")
        button = partial(command_button, menus)
        self.toggles = {
            "uncertainty": button("uncertainty", tr("Uncertainty")),
            "blind": button("blind", tr("Blind")),
        }
        self.renew = styled(button("renew", tr("Use the new model here")), "")
        self.patient = ElidedLabel()
        self._steps = button("previous_of_patient", "‹"), button("next_of_patient", "›")
        about = QHBoxLayout()
        about.setSpacing(2)
        about.addWidget(self.patient, 1)
        for step in self._steps:
            about.addWidget(step)
        top = QHBoxLayout()
        top.setSpacing(2)
        top.addWidget(self.name, 1)
        for widget in (self.renew, button("back", tr("← Back")), *self.toggles.values()):
            top.addWidget(widget)
        layout = QVBoxLayout(styled(self, "bar"))
        layout.setContentsMargins(14, 6, 10, 7)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addLayout(about)
        layout.addWidget(self.state)
        layout.addSpacing(6)
        layout.addWidget(palette)

    def refresh(self) -> None:
        editor_state, page = self._navigator.editor_state, self._navigator.editor_state.page
        for name, toggle in self.toggles.items():
            toggle.setChecked(self._menus.commands[name].is_checked)
        view = editor_state.view
        self.renew.setVisible(
            bool(editor_state.has_newer_model and view and not (view.finished or view.blind))
        )
        self.name.show_text(page.name if page else "")
        self._show_patient(page.patient if page else "", page.metadata if page else {})
        if not (page and page.spans):
            self.state.show_text("")
            return
        position = tr(
            "Sentence {number} of {count}, {confirmed} confirmed",
            number=editor_state.index + 1,
            count=len(page.spans),
            confirmed=len(page.confirmed),
        )
        self.state.show_text(" · ".join([position, *self._sentence_notes(view)]))

    def _show_patient(self, patient: str, metadata: Mapping[str, str]) -> None:
        facts = [tr("Patient {id}", id=patient)] * bool(patient)
        facts += (tr("{name}: {value}", name=k, value=v) for k, v in metadata.items() if v)
        self.patient.show_text(" · ".join(facts))
        self.patient.setVisible(bool(facts))
        for step in self._steps:
            step.setVisible(bool(patient))

    def _sentence_notes(self, view: SentenceView | None) -> list[str]:
        if view is None:
            return []
        if view.confirmed and not view.finished:
            layers = " / ".join(translated(one.title) for one in view.open_layers)
            return [tr("Entities are confirmed. Still to confirm: {layers}", layers=layers)]
        if view.confirmed:
            by = view.colleague
            return [tr("Confirmed by {name}", name=by.name) if by else tr("Confirmed")]
        notes = [tr("Suggestions are hidden")] * (view.blindness == Blindness.CHOSEN)
        if view.flag(FlagKind.SKIP):
            notes.append(tr("You skipped it"))
        elif reason := self._navigator.reason:
            notes.append(tr("Why this sentence: {reason}", reason=reason))
        return notes


class Notice(QFrame):
    """Shows why suggestions are hidden, a question, a request to check again, or a read error."""

    def __init__(self, navigator: Navigator, menus: Menus) -> None:
        super().__init__()
        self._editor_state = navigator.editor_state
        self.text = plain_label(wrap=True)
        self.buttons = [command_button(menus, "withdraw_question", tr("Remove"))]
        if self._editor_state.session.annotator.role == Role.LEAD:
            self.buttons.insert(0, command_button(menus, "answer", tr("Answer")))
        layout = QHBoxLayout(styled(self, "notice"))
        layout.setContentsMargins(16, 5, 10, 5)
        layout.addWidget(self.text, 1)
        for button in self.buttons:
            layout.addWidget(button)
        self.setMaximumHeight(120)
        self.hide()

    def refresh(self) -> None:
        page, view = self._editor_state.page, self._editor_state.view
        lines = [translated(page.read_error)] if page and page.read_error else []
        if view and not view.finished and view.blindness in _WHY_BLIND:
            lines.append(translated(_WHY_BLIND[view.blindness]))
            if not {RELATIONS, CODES}.isdisjoint(view.open_layers):
                lines.append(tr("Add any relations and codes too."))
        question = view.flag(FlagKind.QUESTION) if view else None
        if view and (sent_back := view.flag(FlagKind.RECHECK)):
            lines.append(tr("Sent back to be checked again. {note}", note=sent_back.text))
        if question:
            lines.append(tr("Question: {text}", text=question.text))
        if question and question.answer:
            lines.append(tr("Answer: {text}", text=question.answer))
        self.text.setText("\n".join(lines))
        for button in self.buttons:
            button.setVisible(question is not None)
        self.setVisible(bool(lines))
