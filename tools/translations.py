"""Collect the interface's text into Qt's Chinese catalogue, and compile it.

    python -m tools.translations

It keeps the translations that it has, and lists the text that lacks one. Fill those in, with an
editor or Qt Linguist, and run it again.
"""

import ast
import builtins
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from app.gui.common.i18n import CATALOGUES, CONTEXT
from resources import RESOURCES

ROOT = RESOURCES.parent
CHINESE = CATALOGUES / "zh_CN.ts"
SOURCE_PACKAGES = ("app", "cner", "cner_model", "db")


def templates() -> Iterator[str]:
    """Yield the literals passed to `tr`, `Message` and our errors. lupdate finds only `tr`."""
    for path in sorted(path for name in SOURCE_PACKAGES for path in (ROOT / name).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name(name), [ast.Constant(str(template)), *_]) if _is_ours(name):
                    yield template


def read_catalogue(path: Path) -> dict[str, str]:
    return {
        message.findtext("source", ""): translation
        for message in ElementTree.parse(path).iter("message")
        if (translation := message.findtext("translation"))
    }


def write_catalogue(path: Path, translations: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for template, translation in translations.items():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = template
        state = {} if translation else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = translation
    ElementTree.indent(root)
    path.write_bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True) + b"\n")
    lrelease = Path(sys.executable).with_name("pyside6-lrelease")
    subprocess.run([lrelease, "-silent", path], check=True)


def _is_ours(name: str) -> bool:
    return name in ("tr", "Message") or (name.endswith("Error") and not hasattr(builtins, name))


def main() -> None:
    known = read_catalogue(CHINESE)
    translations = {template: known.get(template, "") for template in templates()}
    write_catalogue(CHINESE, translations)
    for template, translation in translations.items():
        if not translation:
            print(f"Untranslated: {template}")


if __name__ == "__main__":
    main()
