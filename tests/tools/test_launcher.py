import os
import plistlib
import subprocess
from pathlib import Path

import pytest

from tools.launcher import add_to_linux, add_to_macos


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX paths")
def test_a_desktop_entry_quotes_its_program(tmp_path):
    [entry] = add_to_linux(Path("/opt/病历 100% $x/python"), tmp_path / "menu", tmp_path / "none")
    lines = entry.read_text(encoding="utf-8").splitlines()
    assert r'Exec="/opt/病历 100%% \\$x/python" -P -m app.cli %f' in lines
    assert "Terminal=false" in lines


@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
def test_an_application_bundle_starts_its_python(tmp_path):
    python = tmp_path / "it's 病历"
    python.symlink_to("/bin/echo")
    [bundle] = add_to_macos(python, tmp_path)
    description = plistlib.loads((bundle / "Contents" / "Info.plist").read_bytes())
    program = bundle / "Contents" / "MacOS" / description["CFBundleExecutable"]
    assert subprocess.check_output([program]) == b"-P -m app.cli\n"
