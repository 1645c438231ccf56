"""Install CNER Annotator into `.venv` beside this file, then run it.

python3 start.py             open the demo
python3 start.py test        run every check; further arguments go to pytest
python3 start.py launcher    add a desktop launcher
python3 start.py portable    build the zip for Windows, which needs no installation
python3 start.py wheels      fill `wheels`, from which this file installs without a network
python3 start.py ARGUMENTS   run `cner ARGUMENTS`
"""

# An old Python has to get as far as the message that asks for a newer one.
from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

PYTHONS = ((3, 11), (3, 12), (3, 13))
"""The versions for which every dependency has a wheel."""
TORCH = "torch==2.13.0"
"""The version for a checkout and the Windows zip. An installed package accepts a range."""
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
WHEELS = ROOT / "wheels"
WHEELS_TARGET = WHEELS / "target.txt"
CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))

# Each library that Qt loads, and the Debian package that holds it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] not in PYTHONS:
        raise SystemExit(
            f"CNER Annotator needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}."
        )
    command, *rest = arguments = arguments or ["demo"]
    if command == "wheels":
        return prepare_wheels()
    install(command if command in ("test", "portable") else "postgres")
    if needs_qt(command):
        add_system_packages(missing_for_qt())
    if command == "test":
        return run_checks(rest)
    if command == "launcher":
        return subprocess.call([program("python"), "-m", "tools.launcher"], cwd=ROOT)
    if command == "portable":
        return subprocess.call([program("python"), "-m", "tools.portable.build", *rest], cwd=ROOT)
    return exec_command([program("python"), "-P", "-m", "app.cli", *arguments])


def log(text: str) -> None:
    """Print to standard error, so that standard output holds only what `cner --json` prints."""
    print(text, file=sys.stderr, flush=True)


def program(name: str, environment: Path = ENVIRONMENT) -> str:
    """Return the path of a program in the virtual environment."""
    return str(environment / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}"))


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def create_environment(folder: Path) -> None:
    if importlib.util.find_spec("ensurepip") is None:
        add_system_packages(["python3-venv"])
        importlib.invalidate_caches()
    if importlib.util.find_spec("ensurepip") is None:
        raise SystemExit("This Python cannot make a virtual environment: it lacks ensurepip.")
    venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)


def pip(environment: Path, *arguments: str) -> None:
    command = [program("python", environment), "-m", "pip", "--disable-pip-version-check"]
    if subprocess.call([*command, *arguments], cwd=ROOT, stdout=sys.stderr):
        raise SystemExit(
            "pip failed, for the reason above. Fix that and run this command again. "
            "For a PC without a network, see docs/install.md."
        )


def install(extra: str) -> None:
    """Install, unless this checkout with these requirements is installed already."""
    marker = ENVIRONMENT / f"installed-{extra}.txt"
    requirements = (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(os.fsencode(ROOT) + requirements).hexdigest()
    if Path(program("python")).exists() and marker.exists() and marker.read_text() == wanted:
        return
    source = offline_source()
    log(f"Installing into {ENVIRONMENT}. The first time takes a few minutes.")
    if not succeeds(program("python"), "-m", "pip", "--version"):
        create_environment(ENVIRONMENT)
    if not source:
        install_torch_for_cpu(ENVIRONMENT)
    pip(ENVIRONMENT, "install", *source, TORCH, "--editable", f".[{extra}]")
    point_at_checkout()
    marker.write_text(wanted)


def install_torch_for_cpu(environment: Path) -> None:
    """On Linux without an NVIDIA card, install PyTorch's CPU build if it can be had.

    Linux's usual build has gigabytes of CUDA.
    """
    if sys.platform != "linux" or shutil.which("nvidia-smi"):
        return
    log("Looking for PyTorch's CPU build.")
    python = program("python", environment)
    install_cpu_build = [python, "-m", "pip", "install", "--no-deps", f"{TORCH}+cpu"]
    for index in ([], ["--index-url", TORCH_CPU_INDEX, "--retries", "1"]):
        if succeeds(*install_cpu_build, *index):
            return


def point_at_checkout() -> None:
    """Make the editable install refer to the checkout by a relative path, which is ASCII.

    pip writes the absolute path as UTF-8. Python 3.11 reads it in the system's code page, and then
    fails to start from a folder with a Chinese name on Windows.
    """
    for pattern in ("Lib/site-packages", "lib/python*/site-packages"):
        for link in ENVIRONMENT.glob(f"{pattern}/*cner_annotator*.pth"):
            link.write_text(os.path.relpath(ROOT, link.parent) + "\n")


def this_python() -> str:
    major, minor = sys.version_info[:2]
    return f"Python {major}.{minor} on {sysconfig.get_platform()}"


def offline_source() -> list[str]:
    """Return pip's options for installing from `wheels`, or none if it has not been prepared."""
    if not WHEELS_TARGET.exists():
        return []
    target = WHEELS_TARGET.read_text()
    if target != this_python():
        raise SystemExit(
            f"{WHEELS} was prepared for {target}, and this is {this_python()}. Prepare it on a PC "
            "like this one, or delete the folder to install from the network."
        )
    return ["--no-index", "--find-links", str(WHEELS)]


def prepare_wheels() -> int:
    """Fill `wheels` with everything that an offline install needs."""
    WHEELS_TARGET.unlink(missing_ok=True)
    # A `.venv` made here would be copied along to the other PC, where it cannot work.
    with tempfile.TemporaryDirectory() as scratch:
        create_environment(Path(scratch))
        wanted = (".[postgres]", TORCH, "hatchling", "editables")
        pip(Path(scratch), "wheel", "--wheel-dir", str(WHEELS), *wanted)
    WHEELS_TARGET.write_text(this_python())
    log(f"Ready for {this_python()}. Copy {ROOT} to the offline PC and run start.py there.")
    return 0


def needs_qt(command: str) -> bool:
    is_project = command.lower().endswith(".cner") or "://" in command
    return sys.platform == "linux" and (is_project or command in ("demo", "test", "launcher"))


def missing_for_qt() -> list[str]:
    """Return the Debian packages that Qt needs and this system lacks."""
    missing = [package for library, package in QT_LIBRARIES.items() if not can_load(library)]
    if not shutil.which("fc-list"):
        return [*missing, "fontconfig", "fonts-noto-cjk"]
    chinese_fonts = subprocess.run(["fc-list", ":lang=zh"], capture_output=True).stdout
    return missing if chinese_fonts else [*missing, "fonts-noto-cjk"]


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def add_system_packages(packages: list[str]) -> None:
    """Install Debian packages if that needs no password, or else print the command."""
    if not packages:
        return
    if not shutil.which("apt-get"):
        log(f"Install your system's counterparts of these Debian packages: {' '.join(packages)}")
        return
    steps = [["apt-get", "update"], ["apt-get", "install", "-y", *packages]]
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if succeeds(*as_root, "true"):
        quietly = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive"]
        statuses = [subprocess.call([*quietly, *step], stdout=sys.stderr) for step in steps]
        if statuses[-1] == 0:
            return
    by_hand = " && ".join(" ".join(["sudo", *step]) for step in steps)
    log(f"Some system packages are missing. Install them with:\n\n    {by_hand}\n")


def run_checks(pytest_arguments: list[str]) -> int:
    """Run every check even if one fails, so that one run shows every failure."""
    failed = []
    for name, *arguments in (*CHECKS, ("pytest", "-n2", *pytest_arguments)):
        log(f"\n== {' '.join([name, *arguments])}")
        if subprocess.call([program(name), *arguments], cwd=ROOT):
            failed.append(name)
    if failed:
        log(f"\nFailed: {', '.join(failed)}")
    return 1 if failed else 0


def exec_command(command: list[str]) -> int:
    """Replace this process with the command, so that signals reach it.

    Windows cannot do that, so there the command runs as a child process.
    """
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
