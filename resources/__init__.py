"""Files that ship with the product."""

from pathlib import Path

RESOURCES = Path(__file__).parent
