"""The names under which people know the formats."""

from app.formats import FORMATS
from app.gui.common.i18n import translated


def format_title(name: str) -> str:
    """Return the name to show for a format. Anything else, such as a dictionary, keeps its own."""
    title = FORMATS[name].title if name in FORMATS else name
    return title if isinstance(title, str) else translated(title)
