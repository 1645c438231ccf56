import os
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from app.workflow.safety.network_drive import network_warning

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
def test_the_nearest_mount_decides(monkeypatch, path, warns):
    mounts = [SimpleNamespace(mountpoint=place, fstype=kind) for place, kind in MOUNTS]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    assert ("pack" in str(network_warning(Path(path)))) == warns
