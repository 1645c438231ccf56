"""Where the product keeps a user's encoders, demo, log and preferences."""

import os
from pathlib import Path

import platformdirs

APPLICATION = "cner-annotator"


def chosen_home() -> Path | None:
    """Return the folder that `CNER_HOME` names, which replaces the system's usual folders."""
    named = os.environ.get("CNER_HOME")
    return Path(named).resolve() if named else None


def data_folder() -> Path:
    return chosen_home() or platformdirs.user_data_path(APPLICATION, appauthor=False)


def log_folder() -> Path:
    return chosen_home() or platformdirs.user_log_path(APPLICATION, appauthor=False)
