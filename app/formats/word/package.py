"""Find and parse the parts of a Word file."""

import posixpath
import zipfile
from typing import IO, Any, NamedTuple
from urllib.parse import unquote

from app.formats.core import limits
from app.formats.shared.office_files import check_unzipped, damaged, parse_xml

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

# "Strict Open XML" is the same vocabulary under other namespaces.
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W,
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": R,
    b"http://purl.oclc.org/ooxml/officeDocument/math": MATH,
}


class Relationship(NamedTuple):
    """A reference from one part of a Word file to another."""

    kind: str
    part: str


class Package:
    """Gives access to the parts of a Word file.

    Only the parts that hold text are opened, so a broken link to a picture does no harm.
    """

    def __init__(self, stream: IO[bytes], outer: "Package | None" = None) -> None:
        self._archive = zipfile.ZipFile(stream)
        self._names = {name.lower(): name for name in self._archive.namelist()}
        self._outermost: Package = outer._outermost if outer else self
        self._unzipped = 0
        self.main = next(
            (one.part for one in self._relationships("").values() if one.kind == "officeDocument"),
            "",
        )
        if not self.main:
            raise damaged()
        self.related = self._relationships(self.main)

    def content(self, part: str) -> bytes:
        """Unzip a part. The parts that are read, with those of inserted files, share one limit."""
        self._outermost._unzipped += self._archive.getinfo(part).file_size
        check_unzipped(self._outermost._unzipped, 2 * limits.UNZIPPED_DOCUMENT_BYTES)
        return self._archive.read(part)

    def xml(self, part: str) -> Any:
        content = self.content(part)
        for strict, usual in _STRICT.items():
            content = content.replace(strict, usual.strip("{}").encode())
        return parse_xml(content)

    def parts(self, *kinds: str) -> list[Any]:
        return [self.xml(one.part) for one in self.related.values() if one.kind in kinds]

    def _relationships(self, part: str) -> dict[str, Relationship]:
        folder, name = posixpath.split(part)
        listing = self._names.get(posixpath.join(folder, "_rels", f"{name}.rels").lower())
        found = {}
        for one in self.xml(listing) if listing else ():
            target = unquote(one.get("Target", "")).replace("\\", "/")
            target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/").lower()
            if target in self._names and one.get("TargetMode") != "External":
                kind = one.get("Type", "").rpartition("/")[2]
                found[one.get("Id")] = Relationship(kind, self._names[target])
        return found


def setting(element: Any, path: str) -> str | None:
    """Return the `val` of a descendant such as `pPr/pStyle`: "1" if it has none, None if absent."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else str(found.get(f"{W}val", "1"))


def is_on(value: str | None) -> bool:
    """Tell whether a value from `setting` switches that setting on."""
    return value not in (None, "0", "false", "off")
