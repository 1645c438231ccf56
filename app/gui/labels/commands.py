"""The commands that open the dialogs for labels, cues, muted terms and re-checking."""

from app.gui.common.command import Command, Menu
from app.gui.common.context import WindowContext
from cner_model.text import Message


def _recheck(context: WindowContext) -> None:
    from app.gui.search.dialog import open_search
    from app.workflow.annotation.search import SearchQuery

    open_search(context, SearchQuery(confirmed=True))


def _edit_labels(context: WindowContext) -> None:
    from app.gui.labels.label_editor import LabelEditor

    LabelEditor(context).open()


def _edit_relation_types(context: WindowContext) -> None:
    from app.gui.labels.relation_type_editor import RelationTypeEditor

    RelationTypeEditor(context).open()


def _edit_cues(context: WindowContext) -> None:
    from app.gui.labels.cue_editor import CueEditor

    CueEditor(context).open()


def _show_muted(context: WindowContext) -> None:
    from app.gui.labels.muted_terms import MutedTerms

    MutedTerms(context).open()


COMMANDS: tuple[Command[WindowContext], ...] = (
    Command("muted_terms", Message("Terms never suggested…"), _show_muted, Menu.EDIT, "search"),
    Command(
        "edit_labels",
        Message("Labels and guideline…"),
        _edit_labels,
        Menu.PROJECT,
        "label_set",
        ("Ctrl+L",),
        lead_only=True,
    ),
    Command(
        "edit_relation_types",
        Message("Relation types…"),
        _edit_relation_types,
        Menu.PROJECT,
        "label_set",
        lead_only=True,
    ),
    Command(
        "edit_cues",
        Message("Attribute cues…"),
        _edit_cues,
        Menu.PROJECT,
        "label_set",
        lead_only=True,
    ),
    Command(
        "recheck",
        Message("Send sentences back…"),
        _recheck,
        Menu.PROJECT,
        "label_set",
        lead_only=True,
    ),
)
