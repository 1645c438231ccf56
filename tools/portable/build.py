"""Build the Windows zip, on Linux or Windows: `python3 start.py portable`."""

import argparse
import compileall
import json
import os
import py_compile
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from app.disk.portable import PROGRAM_NAME
from resources import RESOURCES
from start import ROOT, log
from tools.portable.lock import LOCK, PYTHON

HERE = Path(__file__).parent
MOST_MEGABYTES = 250
LONGEST_PATH = 150
"""Explorer unpacks paths of up to 260 characters, which leaves 110 for the user's own folder."""

_UNUSED_IN_PYTHON = (
    "bin conda-meta etc include Library libs Scripts share Tools *.pdb api-ms-*.dll vcamp*.dll "
    "DLLs/_test* DLLs/_tkinter* DLLs/xx* "
    "Lib/ensurepip Lib/idlelib Lib/lib2to3 Lib/test Lib/tkinter Lib/turtledemo Lib/**/__pycache__"
)
_UNUSED_IN_PACKAGES = (
    "bin share hf_xet* **/*.lib **/*.pdb **/*.pxd **/*.pyx **/*.c **/*.cpp **/*.h "
    "gensim/test matplotlib/mpl-data/sample_data numpy/**/tests scipy/**/tests sympy/**/tests "
    "matplotlib/**/tests networkx/**/tests torch/include torch/bin/protoc.exe torch/share "
    "PIL/_avif* lxml/objectify* matplotlib/mpl-data/fonts/ttf/STIX* PySide6/Qt*DBus* "
    "PySide6/translations/[!q]* PySide6/translations/qt[!b]* PySide6/translations/qtbase_[!z]* "
    "PySide6/Qt*Help* PySide6/Qt*Lottie* PySide6/Qt*Network* PySide6/Qt*Print* PySide6/Qt*Sql* "
    "PySide6/Qt*UiTools* PySide6/plugins/generic PySide6/plugins/networkinformation "
    "PySide6/plugins/tls PySide6/plugins/*/qdirect2d* PySide6/plugins/*/qtiff* "
    "PySide6/plugins/*/qwebp* PySide6/plugins/vectorimageformats "
    "PySide6/*.exe PySide6/*.pyi PySide6/opengl32sw.dll PySide6/metatypes PySide6/qml "
    "PySide6/resources PySide6/Qt*Designer* PySide6/Qt*Labs* PySide6/Qt*OpenGL* PySide6/Qt*Qml* "
    "PySide6/Qt*Quick* PySide6/plugins/designer PySide6/plugins/qml* PySide6/plugins/sqldrivers"
)
# Of the hundreds of architectures in transformers, these are the encoders and what they import.
_ARCHITECTURES = re.compile(
    r"_.*|auto|(camem|distil)?bert|electra|encoder_decoder|ernie|gpt2|mpnet|(xlm_)?roberta"
)
# What the window needs to start. Other packages are compiled when they are first used.
_COMPILED = ("app", "cner", "cner_model", "db", "sqlalchemy", "typer")
_LICENCE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def remove(folder: Path, patterns: str) -> None:
    for path in [path for pattern in patterns.split() for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def write_licence(file: Path, sources: Iterable[Path]) -> None:
    """Join the licence files of one package into one file."""
    texts = (b"== %s ==\n\n%s\n" % (one.name.encode(), one.read_bytes()) for one in sources)
    file.write_bytes(b"\n".join(texts))


def add_conda_packages(folder: Path, cache: Path, *wanted: str | Path) -> None:
    """Unpack conda-forge's Windows packages into a new folder."""
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    manner = ("--yes", "--quiet", "--no-deps", "--always-copy", "--root-prefix", cache)
    run("micromamba", "create", *source, *manner, "--prefix", folder, *wanted)


def add_python(program: Path, licences: Path, scratch: Path) -> None:
    add_conda_packages(program, scratch / "conda", "--file", HERE / "runtime.txt")
    # On Linux, some files land in a second folder, which Windows would take for the same one.
    if (lower := program / "lib").exists() and not lower.samefile(program / "Lib"):
        shutil.rmtree(lower)
    for record in program.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        found = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
        for file in sorted(filter(Path.is_file, found)):
            shutil.copyfile(file, licences / f"{package['name']} {file.name}")
    for library in program.glob("Library/bin/*.dll"):
        if not (program / library.name).exists():
            library.rename(program / library.name)
    remove(program, _UNUSED_IN_PYTHON)
    # This file makes Python ignore the PC's environment variables and any other Python.
    paths = ".\nDLLs\nLib\npackages\n"
    (program / f"python{PYTHON.replace('.', '')}._pth").write_text(paths, encoding="ascii")


def add_wheels(packages: Path, *wanted: str | Path) -> None:
    """Install Windows wheels into a folder."""
    target = ("--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:")
    manner = ("--quiet", "--no-compile", "--target", packages)
    run(sys.executable, "-m", "pip", "install", *target, *manner, *wanted)


def add_packages(packages: Path, licences: Path, scratch: Path) -> None:
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", scratch, ROOT)
    add_wheels(packages, "--no-deps", "--requirement", LOCK, *scratch.glob("*.whl"))
    for info in packages.glob("*.dist-info"):
        found = [
            path
            for path in sorted(info.rglob("*"))
            if path.is_file() and _LICENCE.search(str(path.relative_to(info)))
        ]
        # A package without a licence file names its licence in its metadata.
        write_licence(licences / f"{info.stem}.txt", found or [info / "METADATA"])
        remove(info, "licenses sboms direct_url.json")
    remove(packages, _UNUSED_IN_PACKAGES)
    models = packages / "transformers" / "models"
    # transformers has dropped this one, but still lists it before RoBERTa as its tokenizer's user.
    (models / "mega").mkdir(exist_ok=True)
    for architecture in models.iterdir():
        if architecture.is_dir() and not _ARCHITECTURES.fullmatch(architecture.name):
            remove(architecture, "*")
            # To find a tokenizer, transformers imports every architecture that uses it.
            (architecture / "__init__.py").touch()


def add_encoder(folder: Path, language: str, scratch: Path) -> None:
    """Download the language's default encoder into a folder from which the window installs it."""
    command = (sys.executable, "-m", "app.cli", "encoder", "install", "--language", language)
    home = scratch / f"home-{language}"
    subprocess.run(command, env=os.environ | {"CNER_HOME": str(home)}, check=True)
    (installed,) = filter(Path.is_dir, (home / "encoders").iterdir())
    installed.rename(folder / f"encoder-{language}")


def add_launchers(folder: Path, licences: Path, scratch: Path) -> None:
    shutil.copyfile(RESOURCES / "icons" / "cner.ico", scratch / "cner.ico")
    (resources := scratch / "icon.rc").write_text('1 ICON "cner.ico"\n')
    compiler = (sys.executable, "-m", "ziglang", "cc", "-target", "x86_64-windows-gnu")
    common = (*compiler, "-Os", "-s", "-municode", HERE / "launcher.c", resources, "-lshlwapi")
    run(*common, "-Wl,--subsystem,windows", "-o", folder / PROGRAM_NAME)
    run(*common, "-DCONSOLE", "-o", folder / "cner.exe")
    terms = files("ziglang") / "lib" / "libc" / "mingw" / "COPYING"
    (licences / "mingw-w64.txt").write_bytes(terms.read_bytes())


def add_documents(folder: Path, licences: Path) -> None:
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copytree(HERE / "licences", licences, dirs_exist_ok=True)
    for name in ("README.md", "CHANGELOG.md", "LICENSE", "THIRD-PARTY-NOTICES.md"):
        shutil.copyfile(ROOT / name, folder / name)


def compile_modules(program: Path) -> None:
    # Unpacking changes the files' times, which ordinary bytecode would take for an edit.
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    sys.pycache_prefix = None
    for folder in (program / "Lib", *(program / "packages" / name for name in _COMPILED)):
        compileall.compile_dir(folder, quiet=2, stripdir=program, invalidation_mode=unchecked)


def write_zip(folder: Path, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            name = path.relative_to(folder.parent)
            if len(str(name)) > LONGEST_PATH:
                raise SystemExit(f"Windows could not unpack this long path: {name}")
            archive.write(path, name, compresslevel=9)


def build(file: Path, encoders: Iterable[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folder = scratch / Path(PROGRAM_NAME).stem
        program, licences = folder / "program", folder / "licences"
        licences.mkdir(parents=True)
        log("Adding Python")
        add_python(program, licences, scratch)
        log("Adding the packages")
        add_packages(program / "packages", licences, scratch)
        add_launchers(folder, licences, scratch)
        add_documents(folder, licences)
        for language in encoders:
            add_encoder(folder, language, scratch)
        log("Compiling and zipping")
        compile_modules(program)
        write_zip(folder, file)


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    parser = argparse.ArgumentParser(prog="start.py portable", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist" / f"cner-{version}-windows.zip")
    parser.add_argument("--encoder", action="append", choices=["zh", "en", "es"], default=[])
    options = parser.parse_args()
    if not sys.version.startswith(f"{PYTHON}."):
        raise SystemExit(f"Run this with Python {PYTHON}, which compiles the folder's modules.")
    if not shutil.which("micromamba"):
        raise SystemExit("Install micromamba, which fetches Python for Windows.")
    build(options.out, options.encoder)
    megabytes = options.out.stat().st_size / 1e6
    print(f"Wrote {options.out} ({megabytes:.0f} MB)")
    if megabytes > MOST_MEGABYTES and not options.encoder:
        raise SystemExit(f"The zip should stay under {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
