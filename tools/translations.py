"""Collect the interface's text into Qt catalogues, and compile them.

    python -m tools.translations app.gui.lead app.workflow.insight

rewrites `resources/translations/<package>.ts` for each package (not its subpackages), keeping the
translations that it has and borrowing those of other catalogues. It lists what is untranslated:
fill those in, by editor or Qt Linguist, and run it again to compile the `.qm` files.
`--fill FILE` takes translations from a JSON object of English to Chinese.
"""

import argparse
import ast
import builtins
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

from app.gui.i18n import CONTEXT
from resources import RESOURCES

ROOT = RESOURCES.parent
CATALOGUES = RESOURCES / "translations"
SOURCE_PACKAGES = ("app", "cner_model", "db")


def templates_by_package() -> dict[str, list[str]]:
    """The literals given to `tr`, `Message` and our errors. lupdate sees only the first."""
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for path in sorted(path for name in SOURCE_PACKAGES for path in (ROOT / name).rglob("*.py")):
        package = ".".join(path.parent.relative_to(ROOT).parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name(name), [ast.Constant(str(template)), *_]) if _is_ours(name):
                    found[package][template] = None
    return {package: list(templates) for package, templates in found.items()}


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="+")
    parser.add_argument("--fill", type=Path)
    arguments = parser.parse_args()
    CATALOGUES.mkdir(exist_ok=True)
    templates = templates_by_package()
    filled = json.loads(arguments.fill.read_text(encoding="utf-8")) if arguments.fill else {}
    for package in filter(templates.__contains__, arguments.packages):
        path = CATALOGUES / f"{package}.ts"
        known: dict[str, str] = {}
        for other in sorted(CATALOGUES.glob("*.ts"), key=path.__eq__):
            known |= read_catalogue(other)
        translations = {
            text: filled.get(text) or known.get(text, "") for text in templates[package]
        }
        write_catalogue(path, translations)
        for template in (text for text, translation in translations.items() if not translation):
            print(f'{json.dumps(template, ensure_ascii=False)}: "",')


if __name__ == "__main__":
    main()
