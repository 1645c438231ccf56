"""Lock the wheels of the Windows folder: `python -m tools.portable.lock`.

Versions that are locked already stay, unless `pyproject.toml` rules them out. Further arguments,
such as `--upgrade`, go to uv.
"""

import subprocess
import sys
from pathlib import Path

from start import ROOT, TORCH

LOCK = Path(__file__).with_name("requirements.txt")
PYTHON = "3.11"


def main() -> None:
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    layout = ["--no-header", "--no-annotate", "--output-file", str(LOCK), "--quiet"]
    sources = [str(ROOT / "pyproject.toml"), "--extra", "postgres", "--constraint", "-"]
    command = [sys.executable, "-m", "uv", "pip", "compile", "--only-binary", ":all:"]
    subprocess.run(
        [*command, *sources, *target, *layout, *sys.argv[1:]], input=TORCH, text=True, check=True
    )


if __name__ == "__main__":
    main()
