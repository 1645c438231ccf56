"""Open Office files, which are zipped XML, within limits and with plain messages."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lxml import etree

from app.formats.core import limits
from cner_model.text import CnerError

OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"


def check_archive(path: Path, streamed_parts: tuple[str, ...] = ()) -> None:
    """Raise if an Office file is encrypted, damaged or too large when unzipped.

    The declared sizes are enough, because `zipfile` never unpacks more than those.
    """
    limits.check_size(path, limits.UNZIPPED_BYTES)
    with path.open("rb") as stream:
        if stream.read(4) == OLD_OR_ENCRYPTED:
            raise CnerError(
                "The file has a password or is in the old Office format. "
                "Save a copy as .xlsx or .docx without a password."
            )
    with path.open("rb") as stream, damage_explained(), zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()
    check_unzipped(sum(part.file_size for part in parts), limits.UNZIPPED_BYTES)
    for part in parts:
        may_be_large = "/media/" in part.filename or part.filename.startswith(streamed_parts)
        if not may_be_large or part.file_size > limits.COMPRESSION_RATIO * part.compress_size:
            check_unzipped(part.file_size, limits.UNZIPPED_DOCUMENT_BYTES)


@contextmanager
def damage_explained() -> Iterator[None]:
    """Report any exception inside the block as a damaged file.

    Use it only round calls into the Office libraries, which can raise anything on such a file.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (CnerError, PermissionError):
        raise
    except Exception as error:
        raise damaged() from error


def damaged() -> CnerError:
    return CnerError(
        "The file is damaged, or is not what its name says. Open it in Office and save it again."
    )


def parse_xml(content: bytes) -> Any:
    """Parse a part without expanding entities, which can name files or grow without end."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(content, parser)


def check_unzipped(size: int, limit: int) -> None:
    if size > limit:
        raise CnerError(
            "Unzipped, the file has {size} MB, and the limit is {limit} MB. "
            "Divide it into smaller files.",
            size=-(-size // limits.MEGABYTE),
            limit=limit // limits.MEGABYTE,
        )
