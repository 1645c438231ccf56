"""Install the product outside the checkout, and run the demo, training and an export there.

    python -m tools.check_install wheel|git [--borrow-dependencies]

`wheel` builds the working tree, and `git` installs the last commit. Borrowing this environment's
dependencies saves the minutes that installing them takes.
"""

import argparse
import os
import subprocess
import sysconfig
import tempfile
import time
import venv
from contextlib import chdir
from pathlib import Path

import psutil

from app.workflow.core.project import open_project
from app.workflow.jobs.status import training_status
from start import ROOT, install_torch_for_cpu, program

_TIMEOUT_SECONDS = 300
_CHECK_RESOURCES = """
import sys, pathlib, app, resources
from PySide6.QtGui import QGuiApplication, QIcon
from app.gui.common.i18n import install_language, tr
application = QGuiApplication([])
install_language("zh_CN")
assert pathlib.Path(app.__file__).is_relative_to(sys.prefix), "the checkout was imported"
assert not tr("Try the demo").isascii(), "the translations are missing"
assert not QIcon(str(resources.RESOURCES / "icons" / "cner.svg")).pixmap(16).isNull()
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def install(environment: Path, source: str, borrow: bool) -> None:
    venv.create(environment, symlinks=os.name != "nt", with_pip=True)
    pip = (program("python", environment), "-m", "pip", "--quiet")
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", environment, ROOT)
    package = next(environment.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    if borrow:
        run(*pip, "install", "--no-deps", package)
        # A folder named in a .pth file is searched, but its own link to the checkout is not read.
        packages = next(environment.glob("**/site-packages"))
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    else:
        install_torch_for_cpu(environment)
        run(*pip, "install", package)


def watch_the_demo_train(cner: str, demo: Path) -> None:
    began = time.monotonic()
    with psutil.Popen([cner, "demo"]) as window:
        try:
            while not has_model(demo):
                if window.poll() is not None or time.monotonic() > began + _TIMEOUT_SECONDS:
                    raise SystemExit("The demo did not train a model.")
                time.sleep(0.5)
            print(f"The demo had a model after {time.monotonic() - began:.0f} s.", flush=True)
            workers = window.children(recursive=True)
        finally:
            if window.poll() is None:
                window.kill()
    # Where nothing adopts orphans, one that has ended stays listed as a zombie.
    _, listed = psutil.wait_procs(workers, timeout=5)
    if not workers or any(worker.status() != psutil.STATUS_ZOMBIE for worker in listed):
        raise SystemExit("The window had no worker, or left one behind.")


def has_model(demo: Path) -> bool:
    if not demo.exists():
        return False
    with open_project(demo) as project:
        status = training_status(project)
    if status.last and status.has_failed:
        raise SystemExit(str(status.last.message))
    return status.model is not None


def check(folder: Path, source: str, borrow: bool) -> None:
    environment, demo = folder / "environment", folder / "demo.cner"
    install(environment, source, borrow)
    os.environ.update(CNER_HOME=str(folder), QT_QPA_PLATFORM="offscreen")
    (folder / "app.py").write_text("raise SystemExit('A stray app.py was run.')")
    cner = program("cner", environment)
    run(program("python", environment), "-P", "-c", _CHECK_RESOURCES)
    watch_the_demo_train(cner, demo)
    run(cner, "train", demo, "--model", "crf")
    run(cner, "export", demo, "exported", "--format", "brat")
    run(cner, "check", demo)
    if not any(path.stat().st_size for path in folder.glob("exported/**/*.ann")):
        raise SystemExit("The export holds no entity.")
    if (log := folder / "errors.log").exists():
        raise SystemExit(log.read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["wheel", "git"])
    parser.add_argument("--borrow-dependencies", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="安装 ") as folder, chdir(folder):
        check(Path(folder).resolve(), options.source, options.borrow_dependencies)
    print(f"The {options.source} install works.")


if __name__ == "__main__":
    main()
