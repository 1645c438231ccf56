"""Add a desktop launcher that opens the window without a terminal: `python3 start.py launcher`."""

import plistlib
import re
import shlex
import shutil
import sys
from pathlib import Path

import platformdirs

from app.disk.portable import SHORTCUT_NAME
from cner_model.text import CnerError
from resources import RESOURCES

NAME = "CNER Annotator"
ICONS = RESOURCES / "icons"
ARGUMENTS = ("-P", "-m", "app.cli")


def add_to_macos(python: Path, applications: Path) -> list[Path]:
    bundle = applications / f"{NAME}.app"
    contents = bundle / "Contents"
    script = f"#!/bin/sh\nexec {shlex.join([str(python), *ARGUMENTS])}\n"
    _write_program(contents / "MacOS" / "cner", script)
    (contents / "Resources").mkdir(exist_ok=True)
    shutil.copyfile(ICONS / "cner.icns", contents / "Resources" / "cner.icns")
    description = {
        "CFBundleName": NAME,
        "CFBundleExecutable": "cner",
        "CFBundleIconFile": "cner.icns",
        "CFBundlePackageType": "APPL",
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(description))
    return [bundle]


def add_to_linux(python: Path, menu: Path, desktop: Path) -> list[Path]:
    entry = (
        "[Desktop Entry]\n"
        "Type=Application\n"
        f"Name={NAME}\n"
        "Comment=Label clinical records\n"
        "Comment[zh_CN]=标注临床病历\n"
        f"Exec={_quoted_for_exec(str(python))} {' '.join(ARGUMENTS)} %f\n"
        f"Icon={ICONS / 'cner.svg'}\n"
        "Terminal=false\n"
        "Categories=Science;MedicalSoftware;\n"
    )
    folders = [menu, desktop] if desktop.is_dir() else [menu]
    return [_write_program(folder / "cner-annotator.desktop", entry) for folder in folders]


def _quoted_for_exec(argument: str) -> str:
    """Quote an argument for a desktop entry, which escapes once in quotes and once as a value."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'


def _write_program(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.chmod(0o755)
    return path


def main() -> None:
    python, desktop = Path(sys.executable), platformdirs.user_desktop_path()
    if sys.platform == "win32":
        from app.disk.windows_shell import add_shortcut

        added = [desktop / SHORTCUT_NAME]
        windowless = python.with_name("pythonw.exe")
        add_shortcut(added[0], windowless, ICONS / "cner.ico", " ".join(ARGUMENTS))
    elif sys.platform == "darwin":
        added = add_to_macos(python, Path.home() / "Applications")
    else:
        added = add_to_linux(python, platformdirs.user_data_path() / "applications", desktop)
    for path in added:
        print(f"Added {path}")


if __name__ == "__main__":
    try:
        main()
    except CnerError as error:
        sys.exit(str(error))
