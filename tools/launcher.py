"""Add a desktop launcher that opens the window without a terminal: `python3 start.py launcher`."""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from resources import RESOURCES

NAME = "CNER Annotator"
ICONS = RESOURCES / "icons"
ARGUMENTS = ("-P", "-m", "app.cli")

# Paths arrive in the environment, where no quoting or code page can change them.
_MAKE_SHORTCUT = """
$ErrorActionPreference = 'Stop'
$shortcut = (New-Object -ComObject WScript.Shell).CreateShortcut($env:CNER_SHORTCUT)
$shortcut.TargetPath = $env:CNER_PYTHON
$shortcut.Arguments = $env:CNER_ARGUMENTS
$shortcut.IconLocation = $env:CNER_ICON
$shortcut.Save()
"""


def add_to_windows(python: Path, desktop: Path) -> list[Path]:
    shortcut = desktop / f"{NAME}.lnk"
    values = {
        "CNER_SHORTCUT": str(shortcut),
        "CNER_PYTHON": str(python.with_name("pythonw.exe")),
        "CNER_ARGUMENTS": " ".join(ARGUMENTS),
        "CNER_ICON": str(ICONS / "cner.ico"),
    }
    command = ["powershell", "-NoProfile", "-NonInteractive", "-Command", _MAKE_SHORTCUT]
    subprocess.run(command, env=os.environ | values, check=True)
    return [shortcut]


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
        added = add_to_windows(python, desktop)
    elif sys.platform == "darwin":
        added = add_to_macos(python, Path.home() / "Applications")
    else:
        added = add_to_linux(python, platformdirs.user_data_path() / "applications", desktop)
    for path in added:
        print(f"Added {path}")


if __name__ == "__main__":
    main()
