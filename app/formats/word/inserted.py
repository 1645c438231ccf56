"""Read the web page or plain text that a program has inserted into a Word file as it stands."""

import codecs
import email
import email.policy
import re

from app.formats.shared.web_pages import parse_page, shown_text
from cner_model.text import CnerError

_DECLARED = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I)


def inserted_text(content: bytes, name: str) -> str:
    """Return the text of an inserted file. Raise if it is of a kind that is not read."""
    is_page, charset = not name.lower().endswith(".txt"), None
    if content.lstrip().startswith((b"{\\rtf", b"\xd0\xcf")) or b"pkg:package" in content[:2000]:
        raise unreadable_insert()
    if name.lower().endswith((".mht", ".mhtml")) or content.lstrip().startswith(b"MIME-Version"):
        message = email.message_from_bytes(content.lstrip(), policy=email.policy.default)
        part = next((one for one in message.walk() if one.get_content_maintype() == "text"), None)
        payload = part.get_payload(decode=True) if part else None
        if part is None or not isinstance(payload, bytes):
            raise unreadable_insert()
        content, charset = payload, part.get_content_charset()
    try:
        text = content.decode(_encoding(content, charset)).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise unreadable_insert() from error
    return shown_text(parse_page(text)) if is_page and text.strip() else text


def unreadable_insert() -> CnerError:
    return CnerError(
        "Part of the document is a file inserted into it, which cannot be read. "
        "Open the document in Word and save it again, which merges the two."
    )


def _encoding(content: bytes, charset: str | None) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    declared = _DECLARED.search(content[:2000])
    name = charset or (declared[1].decode() if declared else "utf-8")
    # Pages that say gb2312 use the whole of its successor.
    return "gb18030" if name.lower() in ("gb2312", "gbk") else name
