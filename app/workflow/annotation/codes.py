"""Store an annotator's edits to codes, each as one undoable operation."""

from dataclasses import replace

from app.workflow.annotation.link_editor import LinkEditor, accept, delete
from app.workflow.annotation.record_editor import editing_record
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.rows import Decision, Provenance
from app.workflow.suggestions.annotations import Annotation, CodeView
from cner_model.text import CnerError

__all__ = ["accept", "delete"]


def add(session: AnnotationSession, annotation: Annotation, code: str, name: str = "") -> Change:
    """Give an entity a code, such as `ICD10:R51`. A suggested entity is accepted with it.

    A code that was not suggested takes the place of the suggested ones from its terminology.
    """
    if not code.strip():
        raise CnerError("The code is empty. Choose one from the terminology.")
    new = CodeView("", annotation, code, name, Provenance.PERSON, False)
    views = session.views(annotation.record_id, annotation.entity.extent)
    shown = [one for view in views for one in view.codes_for(annotation)]
    same = next((one for one in shown if one.key == new.key), new)
    if same is not new and not same.suggested:
        return Change(link_ids=(same.id,))
    with editing_record(session, "add_code", annotation.record_id) as editor:
        links = LinkEditor(editor)
        for one in shown if same is new else ():
            if one.suggested and one.code.partition(":")[0] == code.partition(":")[0]:
                links.remove(one, Decision.CHANGED)
        ids = links.add([same])
    return replace(editor.journal.change, link_ids=tuple(ids))
