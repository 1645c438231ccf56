"""Show the contents of a `.zip` as paths that readers open. Nothing is unpacked to disk."""

import errno
import io
import os
import stat
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Generator
from contextlib import ExitStack
from fnmatch import fnmatch
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, ClassVar, Self

from app.formats.core import limits
from app.formats.core.reading import encoding_of
from cner_model.text import CnerError, Language

if TYPE_CHECKING:
    _NativePath = Path
else:
    # Before Python 3.12, only the platform's own kind of path can be subclassed.
    _NativePath = type(Path())

_UTF8_NAMES = 0x800
_ENCRYPTED = 0x1
_NAME_ENCODINGS: dict[Language, list[str]] = {
    "zh": ["gb18030", "cp950"],
    "es": ["cp850"],
    "en": ["cp437"],
}
_Parts = tuple[str, ...]


class Archive:
    """Lists the files of a `.zip`, and unpacks them in memory one at a time."""

    def __init__(self, path: Path, language: Language) -> None:
        self._path = path
        self._opened = ExitStack()
        self._zip: zipfile.ZipFile | None = None
        self._last: tuple[_Parts, bytes] | None = None
        limits.check_size(path, limits.STREAMED_FILE_BYTES)
        members = [one for one in self._open().infolist() if not one.is_dir()]
        _check_limits(members, path.stat().st_size)
        self.files: dict[_Parts, zipfile.ZipInfo] = {}
        self.folders: dict[_Parts, set[str]] = defaultdict(set, {(): set()})
        for parts, member in zip(_names(members, language), members, strict=True):
            if len(parts) > limits.NESTING:
                raise limits.too_deep()
            if not parts or self.files.setdefault(parts, member) is not member:
                raise CnerError("Two files in the archive have one name. Unpack it and rename one.")
            for depth, name in enumerate(parts):
                self.folders[parts[:depth]].add(name)

    @property
    def root(self) -> Path:
        """The archive as a folder. Paths made from it, such as `root / "a.txt"`, lie inside."""

        class Member(ArchivePath):
            archive = self

        return Member(self._path)

    def inner(self, path: Path) -> _Parts | None:
        """Return the parts of a path below the archive, or None if the path lies outside it."""
        depth = len(self._path.parts)
        return path.parts[depth:] if path.parts[:depth] == self._path.parts else None

    def read(self, parts: _Parts) -> bytes:
        """Unpack a file. The last is cached, because readers open a file several times."""
        if self._last is None or self._last[0] != parts:
            self._last = None
            self._last = parts, self._unpacked(self.files[parts])
        return self._last[1]

    def close(self) -> None:
        """Close the archive's file. It is opened again if a member is read later."""
        self._opened.close()
        self._zip = self._last = None

    def _open(self) -> zipfile.ZipFile:
        if self._zip is None:
            try:
                self._zip = self._opened.enter_context(zipfile.ZipFile(self._path))
            except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
                raise _damaged() from error
        return self._zip

    def _unpacked(self, member: zipfile.ZipInfo) -> bytes:
        if member.flag_bits & _ENCRYPTED:
            raise CnerError("The archive has a password. Unpack it and import the folder.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise CnerError(
                "The archive is compressed in a way that is not read. "
                "Unpack it and import the folder."
            )
        try:
            with self._open().open(member) as stream:
                # Asking for no more than the declared size bounds the memory that a bomb takes.
                return stream.read(member.file_size + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
            raise _damaged() from error


class ArchivePath(_NativePath):
    """A file or folder in an archive. A library must be given `path.open("rb")`, not the path."""

    archive: ClassVar[Archive]

    def stat(self, **_: Any) -> os.stat_result:
        parts = self.archive.inner(self)
        if parts in self.archive.folders:
            mode, size = stat.S_IFDIR, 0
        elif parts is not None and parts in self.archive.files:
            mode, size = stat.S_IFREG, self.archive.files[parts].file_size
        else:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(self))
        return os.stat_result((mode, 0, 0, 1, 0, 0, size, 0, 0, 0))

    def is_dir(self, **_: Any) -> bool:
        return self.archive.inner(self) in self.archive.folders

    def is_file(self, **_: Any) -> bool:
        return self.archive.inner(self) in self.archive.files and not self.is_dir()

    def exists(self, **_: Any) -> bool:
        return self.is_file() or self.is_dir()

    def resolve(self, strict: bool = False) -> Self:
        return self

    def iterdir(self) -> Generator[Self, None, None]:
        for name in self.archive.folders.get(self.archive.inner(self) or (), ()):
            yield self / name

    def glob(self, pattern: str, **_: Any) -> Generator[Self, None, None]:
        """Match the names in this folder, and not in those below it."""
        return (path for path in self.iterdir() if fnmatch(path.name, pattern))

    def open(  # type: ignore[override]
        self, mode: str = "r", buffering: int = -1, *arguments: Any, **options: Any
    ) -> IO[Any]:
        self.stat()
        stream = io.BytesIO(self.archive.read(self.archive.inner(self) or ()))
        return stream if "b" in mode else io.TextIOWrapper(stream, *arguments, **options)


def archive_of(path: Path) -> Archive | None:
    """Return the archive that a path lies in, or None for an ordinary path."""
    return path.archive if isinstance(path, ArchivePath) else None


def _names(members: list[zipfile.ZipInfo], language: Language) -> list[_Parts]:
    """Decode the members' names, and split each into the parts of a safe path.

    Windows writes names in its code page and macOS in UTF-8, and neither says so.
    """
    unmarked = {
        member: member.orig_filename.encode("cp437")
        for member in members
        if not member.flag_bits & _UTF8_NAMES
    }
    encoding = encoding_of(b"\n".join(unmarked.values()), _NAME_ENCODINGS[language]) or "cp437"
    names = (
        unmarked[member].decode(encoding, "replace") if member in unmarked else member.filename
        for member in members
    )
    # A drive or `..` would lead a path out of the archive.
    return [
        tuple(
            part
            for part in name.replace("\\", "/").replace(":", "_").replace("\0", "").split("/")
            if part not in ("", ".", "..")
        )
        for name in names
    ]


def _check_limits(members: list[zipfile.ZipInfo], packed: int) -> None:
    if len(members) > limits.ARCHIVE_FILES:
        raise CnerError(
            "The archive holds more files than the limit of {limit:,}. "
            "Unpack it and import the folder.",
            limit=limits.ARCHIVE_FILES,
        )
    sizes = [member.file_size for member in members]
    plausible = max(limits.UNZIPPED_DOCUMENT_BYTES, limits.COMPRESSION_RATIO * packed)
    for size, limit in (
        (max(sizes, default=0), limits.ARCHIVE_MEMBER_BYTES),
        (sum(sizes), min(limits.STREAMED_FILE_BYTES, plausible)),
    ):
        if size > limit:
            raise CnerError(
                "The archive unpacks to {size} MB where the limit is {limit} MB. "
                "Unpack it and import the folder.",
                size=-(-size // limits.MEGABYTE),
                limit=limit // limits.MEGABYTE,
            )


def _damaged() -> CnerError:
    return CnerError("The archive is damaged, or is not a .zip file. Copy or pack it again.")
