"""Remember a check's files outside the project, since they may be named after patients."""

import json
from collections.abc import Sequence
from pathlib import Path

from app.gui.common.preferences import Preference
from app.workflow.annotation.session import AnnotationSession
from app.workflow.study.checks.stored import Check


def remember_files(session: AnnotationSession, check: Check, paths: Sequence[Path]) -> None:
    _preference(session, check).set(json.dumps([str(path.absolute()) for path in paths]))


def remembered_files(session: AnnotationSession, check: Check) -> list[Path]:
    """Return those that still exist."""
    return list(filter(Path.exists, map(Path, json.loads(_preference(session, check).get()))))


def _preference(session: AnnotationSession, check: Check) -> Preference[str]:
    return Preference(f"check_files/{check.id}", "[]").within(session)
