"""Tell whether this is the Windows folder that runs without an installation."""

import sys
from pathlib import Path

PROGRAM_NAME = "CNER Annotator.exe"
SHORTCUT_NAME = "CNER Annotator.lnk"


def portable_program() -> Path | None:
    """Return the program that people double-click, or None if this is not the Windows folder."""
    program = Path(sys.executable).parent.with_name(PROGRAM_NAME)
    return program if sys.platform == "win32" and program.is_file() else None
