"""Set the limits on input, which lie well above real use and are checked before the work."""

from pathlib import Path

from cner_model.text import CnerError

MEGABYTE = 2**20

RECORD_CHARACTERS = 1_000_000
SENTENCE_TOKENS = 100_000
RECORD_ENTITIES = 200_000
LABELS = 1_000
NAME_CHARACTERS = 500
"""The longest name of a record or a label."""

WHOLE_FILE_BYTES = 64 * MEGABYTE
"""The largest file that is held in memory at once."""
STREAMED_FILE_BYTES = 2048 * MEGABYTE
LINE_CHARACTERS = 32_000_000
UNZIPPED_BYTES = 512 * MEGABYTE
UNZIPPED_DOCUMENT_BYTES = 32 * MEGABYTE
"""The largest XML part that is parsed whole."""
COMPRESSION_RATIO = 250
"""How many times a larger part may have shrunk. Real sheets shrink about ten times."""
ARCHIVE_MEMBER_BYTES = 256 * MEGABYTE
"""The largest file in a `.zip`, since it is unpacked in memory."""
ARCHIVE_FILES = 200_000
TABLE_COLUMNS = 2_000

NESTING = 64
"""The deepest nesting of folders, JSON values, XML elements and tables."""
PROBLEMS_IN_A_FILE = 10_000


def check_size(path: Path, limit: int) -> None:
    size = path.stat().st_size
    if size > limit:
        raise CnerError(
            "The file has {size} MB, and the limit is {limit} MB. Divide it into smaller files.",
            size=-(-size // MEGABYTE),
            limit=limit // MEGABYTE,
        )


def check_length(characters: int) -> None:
    if characters > RECORD_CHARACTERS:
        raise CnerError(
            "The record is longer than the limit of {limit:,} characters. Divide it.",
            limit=RECORD_CHARACTERS,
        )


def check_entities(count: int) -> None:
    if count > RECORD_ENTITIES:
        raise CnerError(
            "The record has more entities than the limit of {limit:,}.", limit=RECORD_ENTITIES
        )


def too_deep() -> CnerError:
    return CnerError("The nesting is deeper than the limit of {limit} levels.", limit=NESTING)
