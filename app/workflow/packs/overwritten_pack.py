"""Rescue the work in a pack after another copy of the pack was pasted over it.

That happens when an annotator goes on working while the lead refreshes the copy that was handed in.
"""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from sqlalchemy import select

from app.workflow.core.pack_identity import HANDED_IN, is_pack
from app.workflow.core.project import Project
from app.workflow.files.backups import back_up, back_up_if_due, back_up_to, list_backups
from app.workflow.packs.log import PackLog
from app.workflow.packs.returned_pack import reading_pack
from cner_model.text import CnerError, Message
from db.tables.history import events


def back_up_closed_pack(project: Project) -> None:
    """Back a pack up as its window closes, so that its newest backup holds all of its work."""
    # The window is closing, and has already warned about failing backups.
    with suppress(CnerError):
        with project.read() as connection:
            path = project.location.path if is_pack(connection) else None
        if path:
            back_up_if_due(path, interval=timedelta())


def rescue_overwritten_work(pack: Path) -> Message | None:
    """Copy out the newest backup if it has work that neither the pack nor the lead has."""
    newest = next(iter(list_backups(pack)), None)
    # After a restore, the pack lacks later work because someone wanted that.
    if newest is None or newest.reason in ("replaced", "damaged"):
        return None
    try:
        with reading_pack(pack) as current, reading_pack(newest.path) as earlier:
            known = {*current.scalars(select(events.c.id)), *HANDED_IN.get(current)}
            if known.issuperset(PackLog.read(earlier).event_ids):
                return None
    except CnerError:
        # It is no pack, or it is damaged, which opening it will report.
        return None
    saved = pack.with_stem(f"{pack.stem}-unmerged-{newest.taken:%Y%m%d-%H%M%S}")
    if not saved.exists():
        back_up_to(newest.path, saved)
    # This becomes the newest backup, so that the work is rescued only once.
    back_up(pack, "automatic")
    return Message(
        "{pack} was copied over a pack that held work your lead has not received. That work has "
        "been saved as {file}. Give that file to your lead too, to be merged.",
        pack=pack.name,
        file=saved,
    )
