"""Read Label Studio's exports of text projects: JSON, JSON-MIN and CSV."""

from app.formats.label_studio.reader import read
from app.formats.label_studio.tasks import is_task, looks_like_table

__all__ = ["is_task", "looks_like_table", "read"]
