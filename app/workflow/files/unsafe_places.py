"""Detect a project on a network drive or in a synchronised folder.

Both can damage a database that is in use, and a cloud service also receives the patients' text.
"""

import os
import re
from pathlib import Path

import psutil

from cner_model.text import Message

_NETWORK_FILE_SYSTEMS = frozenset(
    {"9p", "afpfs", "ceph", "cifs", "davfs", "nfs", "nfs4", "smb3", "smbfs", "webdav"}
    | {"fuse.glusterfs", "fuse.gvfsd-fuse", "fuse.rclone", "fuse.sshfs"}
)
# The names that the common clients give their folders.
_SYNCHRONISED_FOLDER = re.compile(
    r"(OneDrive|Dropbox|Google ?Drive|iCloud ?Drive|Nextcloud|ownCloud|Nutstore( Files)?)"
    r"( ?[-(].*)?"
    r"|CloudStorage|Mobile Documents|My Drive|我的云端硬盘|我的坚果云|坚果云"
    r"|BaiduSyncdisk|百度网盘同步空间|WPS Cloud Files|WPSDrive|WPS云盘",
    re.IGNORECASE,
)
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")


def is_synchronised(path: Path) -> bool:
    path = path.resolve()
    roots = filter(None, map(os.getenv, _ONEDRIVE_VARIABLES))
    return any(map(_SYNCHRONISED_FOLDER.fullmatch, path.parts)) or any(
        path.is_relative_to(Path(root).resolve()) for root in roots
    )


def is_on_network_drive(path: Path) -> bool:
    path = path.resolve()
    if path.drive:
        # On Windows, resolving turns a mapped drive letter into its \\server\share.
        return path.drive.startswith("\\\\")
    mounts = [
        one for one in psutil.disk_partitions(all=True) if path.is_relative_to(one.mountpoint)
    ]
    # A later mount hides an earlier one at the same place.
    nearest = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    return nearest is not None and nearest.fstype in _NETWORK_FILE_SYSTEMS


def network_warning(path: Path) -> Message | None:
    """Return a warning if the path is on a network drive or is synchronised, or else None."""
    if is_synchronised(path):
        return Message(
            "{path} is in a folder that a cloud service synchronises. That sends the patients' "
            "text away, and can damage a project that is open. Use a folder that stays on this "
            "computer.",
            path=path,
        )
    if not is_on_network_drive(path):
        return None
    return Message(
        "{path} is on a network drive, where a dropped connection or a second user can damage "
        "a project. Use this computer's own disk. To work as a team, give each annotator a pack "
        "or use a shared server.",
        path=path,
    )
