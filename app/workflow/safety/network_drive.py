"""Notice a project on a network drive, whose unreliable locks can damage a database."""

from pathlib import Path

import psutil

from cner_model.text import Message

_NETWORK_FILE_SYSTEMS = frozenset(
    {"9p", "afpfs", "ceph", "cifs", "davfs", "nfs", "nfs4", "smb3", "smbfs", "webdav"}
    | {"fuse.glusterfs", "fuse.gvfsd-fuse", "fuse.rclone", "fuse.sshfs"}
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
    if not is_on_network_drive(path):
        return None
    return Message(
        "{path} is on a network drive, where a dropped connection or a second user can damage "
        "it. Move it to this computer's own disk. To work as a team, give each annotator a pack "
        "or use a shared server.",
        path=path,
    )
