"""Unpack the Windows zip under a Chinese name with spaces, and use it.

    python -m tools.portable.check ZIP [--tests [PYTEST_ARGUMENT...]]

On Linux it runs under Wine without a network, on code pages 936 and 1252. Screenshots go beside the
zip. With `--tests`, the test suite then runs in the zip's Python.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from contextlib import ExitStack
from pathlib import Path

import openpyxl

from app.disk.portable import PROGRAM_NAME
from resources import RESOURCES
from start import ROOT, log
from tools.portable import wine
from tools.portable.build import add_wheels

_ON_WINDOWS = sys.platform == "win32"
_DEMO = RESOURCES / "demo" / "records.jsonl"
_TEST_TOOLS = (
    "bioc",
    "colorama",
    "hypothesis",
    "pytest",
    "pytest-qt",
    "python-crfsuite",
    "python-docx",
    "xlwt",
)
_RUN_MODULE = (
    "import runpy, sys; sys.path.append(sys.argv.pop(1)); "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
)
_ADD_SHORTCUT = """
import os, sys, pathlib
from PySide6.QtCore import QFileInfo
from app.disk import portable, windows_shell
program, shortcut = portable.portable_program(), pathlib.Path(sys.argv[1])
windows_shell.add_shortcut(shortcut, program, program)
# Wine, unlike Windows, stores the target in the code page.
encoding = "mbcs" if "WINEPREFIX" in os.environ else "utf-8"
target = str(program).encode(encoding, "replace").decode(encoding)
assert pathlib.Path(QFileInfo(str(shortcut)).symLinkTarget()) == pathlib.Path(target)
windows_shell.open_projects_with(program)
assert windows_shell.opens_projects(program)
"""


def native(argument: str | Path) -> str:
    is_linux_path = isinstance(argument, Path) and not _ON_WINDOWS
    return wine.windows_path(Path(argument)) if is_linux_path else str(argument)


def run(*command: str | Path, cwd: Path | None = None) -> None:
    """Run a Windows program. Its output is piped, because Wine cannot write it to a file."""
    whole = [*(() if _ON_WINDOWS else wine.WINE), *map(native, command)]
    with subprocess.Popen(
        whole, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, cwd=cwd
    ) as process:
        for line in process.stdout or ():
            log(line.decode(errors="replace").rstrip())
    if process.returncode:
        raise SystemExit(f"Failed with status {process.returncode}: {' '.join(whole)}")


def write_notes(file: Path) -> None:
    """Write the demo's texts as a hospital's spreadsheet."""
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet("病历")
    sheet.append(["住院号", "现病史"])
    for number, line in enumerate(_DEMO.read_text(encoding="utf-8").splitlines()):
        sheet.append([f"{number:06}", json.loads(line)["text"]])
    workbook.save(file)


def run_trial(folder: Path, name: str, *arguments: Path) -> None:
    """Run a module of this package in the zip's Python."""
    python = folder / "program" / "python.exe"
    run(python, "-c", _RUN_MODULE, ROOT, f"{__package__}.{name}", *arguments)


def use(folder: Path, work: Path, encoder: Path, pictures: Path) -> None:
    """Go from a spreadsheet to labels, models and an export."""
    cner, python = folder / "cner.exe", folder / "program" / "python.exe"
    project, exported = work / "心内科 项目.cner", work / "导出"
    (temporary := work / "临时 文件").mkdir(parents=True)
    os.environ["CNER_HOME"] = native(work / "标注 设置")
    os.environ["TEMP" if _ON_WINDOWS else "WINETEMP"] = native(temporary)
    write_notes(work / "入院 记录.xlsx")
    run(cner, "init", project)
    run(cner, "import", project, work / "*.xlsx")
    run(cner, "encoder", "install", encoder)
    run_trial(folder, "window_trial", project, pictures)
    run(cner, "train", project, "--model", "crf")
    run(cner, "export", project, exported, "--format", "brat")
    run(cner, "export", project, exported, "--format", "brat", "--overwrite")
    run(cner, "predict", project, work / "*.xlsx", "--out", work / "结果.jsonl")
    run(cner, "check", project)
    run(python, "-c", _ADD_SHORTCUT, work / "快捷 方式.lnk")
    if not any(path.stat().st_size for path in exported.rglob("*.ann")):
        raise SystemExit("The export holds no entity.")
    if (errors := work / "标注 设置" / "errors.log").exists():
        raise SystemExit(errors.read_text(encoding="utf-8"))


def run_tests(folder: Path, scratch: Path, arguments: list[str]) -> None:
    add_wheels(tools := scratch / "test tools", *_TEST_TOOLS)
    program = folder / "program"
    # The tests start more processes, and the zip's Python takes paths only from this file.
    with next(program.glob("*._pth")).open("a", encoding="utf-8") as paths:
        print(native(tools), native(ROOT), sep="\n", file=paths)
    run(program / "python.exe", "-X", "utf8", "-m", "pytest", "-q", *arguments, cwd=ROOT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip", type=Path)
    parser.add_argument("--tests", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        drive = scratch if _ON_WINDOWS else stack.enter_context(wine.fresh_prefix(scratch))
        with zipfile.ZipFile(options.zip) as archive:
            archive.extractall(home := drive / "张 医生")
        folder = home / Path(PROGRAM_NAME).stem
        run_trial(folder, "encoder_trial", encoders := home / "编码 器")
        for code_page in ["system"] if _ON_WINDOWS else wine.LOCALES:
            log(f"\n== Code page {code_page}")
            if not _ON_WINDOWS:
                wine.use_code_page(code_page)
            pictures = options.zip.resolve().with_name(code_page)
            use(folder, home / f"研究 {code_page}", encoders / "bert", pictures)
        if options.tests is not None:
            run_tests(folder, scratch, options.tests)
    print("The Windows folder works.")


if __name__ == "__main__":
    main()
