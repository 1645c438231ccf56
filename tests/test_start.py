"""start.py's decisions. `tools.check_install` runs the installs themselves."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import start


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A checkout whose pip only notes what it was asked, in `calls`."""
    root, calls = tmp_path / "病历 标注", []
    root.mkdir()
    (root / "pyproject.toml").write_text("first")
    monkeypatch.setattr(start, "ROOT", root)
    monkeypatch.setattr(start, "ENVIRONMENT", root / ".venv")
    monkeypatch.setattr(start, "WHEELS", root / "wheels")
    monkeypatch.setattr(start, "WHEELS_TARGET", root / "wheels" / "target.txt")
    monkeypatch.setattr(start, "program", lambda *_: sys.executable)
    monkeypatch.setattr(start, "succeeds", lambda *_: False)
    monkeypatch.setattr(start, "create_environment", lambda folder: folder.mkdir(exist_ok=True))
    monkeypatch.setattr(start, "pip", lambda _, *arguments: calls.append(arguments))
    return calls


def test_it_installs_again_only_when_the_requirements_change(checkout):
    start.install("postgres")
    start.install("postgres")
    assert len(checkout) == 1
    (start.ROOT / "pyproject.toml").write_text("second")
    start.install("postgres")
    assert len(checkout) == 2


@pytest.mark.parametrize(("card", "tries"), [(None, 2), ("nvidia-smi", 0)])
def test_linux_without_a_card_looks_for_the_cpu_build(checkout, monkeypatch, card, tries):
    tried = []
    monkeypatch.setattr(start.sys, "platform", "linux")
    monkeypatch.setattr(start.shutil, "which", lambda _: card)
    monkeypatch.setattr(start, "succeeds", lambda *command: tried.append(command))
    start.install("postgres")
    assert sum(f"{start.TORCH}+cpu" in command for command in tried) == tries
    assert start.TORCH in checkout[-1]


def test_a_python_without_wheels_is_refused_before_anything_is_installed(checkout, monkeypatch):
    monkeypatch.setattr(start.sys, "version_info", (3, 14, 0))
    with pytest.raises(SystemExit, match=r"3\.11, 3\.12 or 3\.13"):
        start.main([])
    assert not checkout


def test_a_wheels_folder_replaces_the_network_if_it_suits_this_python(checkout):
    start.WHEELS.mkdir()
    start.WHEELS_TARGET.write_text("Python 3.99 on win-amd64")
    with pytest.raises(SystemExit, match=r"prepared for Python 3\.99 on win-amd64"):
        start.install("postgres")

    start.prepare_wheels()
    start.install("postgres")
    assert "--no-index" in checkout[-1]


def test_a_checkout_with_a_chinese_name_is_found_through_an_ascii_path(checkout):
    link = start.ENVIRONMENT / "Lib" / "site-packages" / "_editable_impl_cner_annotator.pth"
    link.parent.mkdir(parents=True)
    link.write_text(str(start.ROOT), encoding="utf-8")
    start.install("postgres")
    assert (link.parent / link.read_text(encoding="ascii").strip()).resolve() == start.ROOT


@pytest.mark.skipif(os.name == "nt", reason="for Debian")
def test_without_the_right_to_install_it_prints_the_command(monkeypatch, capsys):
    monkeypatch.setattr(start.shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(start, "succeeds", lambda *_: False)
    monkeypatch.setattr(start, "can_load", lambda library: library != "libEGL.so.1")

    start.add_system_packages(start.missing_for_qt())

    assert "sudo apt-get install -y libegl1 fontconfig fonts-noto-cjk" in capsys.readouterr().err


def test_one_failing_check_fails_the_run_but_stops_no_other(monkeypatch):
    ran = []

    def call(command, cwd):
        ran.append(Path(command[0]).stem)
        return ran[-1] == "mypy"

    monkeypatch.setattr(subprocess, "call", call)
    assert start.run_checks([]) == 1
    assert ran == ["ruff", "ruff", "mypy", "lint-imports", "pytest"]
