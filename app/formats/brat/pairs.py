"""Pair a text with its `.ann` file. YEDDA uses that suffix too, so its files are found here."""

from pathlib import Path

from app.formats.core.format import SourceFile
from app.formats.core.neighbours import Neighbours
from app.formats.yedda import is_yedda_file

_YEDDA_EXPORTS = (".anns", ".bmes", ".bio")


def find_pair(path: Path, neighbours: Neighbours) -> SourceFile | None:
    """Return the brat document or the YEDDA file that this file belongs to, or None."""
    suffix = path.suffix.lower()
    ann = path if suffix == ".ann" else None
    if suffix in (".txt", *_YEDDA_EXPORTS):
        ann = neighbours.beside(path, f"{path.stem}.ann")
    if suffix == ".txt":
        ann = ann or neighbours.beside(path, f"{path.name}.ann")
    if ann is None:
        return None
    # YEDDA keeps the text in the `.ann`, so the original and the exports beside it add nothing.
    if neighbours.passes(is_yedda_file, ann):
        return SourceFile("yedda", ann)
    if suffix in _YEDDA_EXPORTS:
        return None
    text = path if suffix == ".txt" else neighbours.beside(ann, f"{ann.stem}.txt")
    name = ann.stem if ann.stem.lower().endswith(".txt") else f"{ann.stem}.txt"
    return SourceFile("brat", text or neighbours.text_for(ann, name), ann)
