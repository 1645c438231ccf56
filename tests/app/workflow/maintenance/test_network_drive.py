import os
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from app.workflow.files.unsafe_places import network_warning

MOUNTS = [
    ("/", "ext4"),
    ("/srv/ward", "autofs"),
    ("/srv/ward", "cifs"),
    ("/srv/ward/scratch", "tmpfs"),
]


@pytest.mark.skipif(os.name == "nt", reason="Windows has drives rather than mounts")
@pytest.mark.parametrize(
    ("path", "warns"),
    [
        ("/srv/ward/a.cner", True),
        ("/srv/ward/scratch/a.cner", False),
        ("/srv/wardrobe/a.cner", False),
    ],
)
def test_the_nearest_mount_decides_whether_a_path_is_on_a_network(monkeypatch, path, warns):
    mounts = [SimpleNamespace(mountpoint=place, fstype=kind) for place, kind in MOUNTS]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    assert ("pack" in str(network_warning(Path(path)))) == warns


@pytest.mark.parametrize(
    ("folder", "warns"),
    [
        ("OneDrive/文档", True),
        ("OneDrive - 第一医院", True),
        ("Dropbox (Personal)/ward", True),
        ("Library/CloudStorage/Box-Box", True),
        ("我的坚果云", True),
        ("renamed/ward", True),
        ("CNER", False),
        ("dropboxes", False),
    ],
)
def test_a_synchronised_folder_is_noticed(monkeypatch, tmp_path, folder, warns):
    monkeypatch.setenv("OneDriveCommercial", str(tmp_path / "renamed"))
    assert ("cloud" in str(network_warning(tmp_path / folder / "a.cner"))) == warns
