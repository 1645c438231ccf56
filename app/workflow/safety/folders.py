"""Where the product keeps a user's own files."""

from pathlib import Path

import platformdirs

APPLICATION = "cner-annotator"


def data_folder() -> Path:
    return platformdirs.user_data_path(APPLICATION, appauthor=False)


def log_folder() -> Path:
    return platformdirs.user_log_path(APPLICATION, appauthor=False)
