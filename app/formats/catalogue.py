"""The table of formats."""

from app.formats import brat, ccks2017, ccks2019, cmeee, conll, ehealthkd, icrc, jsonl, txt, word
from app.formats.format import Format
from app.formats.tables import reader as table
from app.formats.tables import workbook
from cner_model.text import CnerError

FORMATS = {
    row.name: row
    for row in (
        Format("brat", brat.read, brat.write),
        Format("jsonl", jsonl.read, jsonl.write, suffix=".jsonl"),
        Format("xlsx", table.read, workbook.write, suffix=".xlsx"),
        Format("icrc", icrc.read, icrc.write),
        Format("conll", conll.read, conll.write),
        Format("ccks2017", ccks2017.read, ccks2017.write),
        Format("ehealthkd", ehealthkd.read, ehealthkd.write),
        Format("ccks2019", ccks2019.read),
        Format("cmeee", cmeee.read),
        Format("csv", table.read),
        Format("docx", word.read),
        Format("txt", txt.read),
    )
}
WRITABLE = tuple(name for name, row in FORMATS.items() if row.write)
_OTHER_NAMES = {"doccano": "jsonl", "prodigy": "jsonl", "ccks2020": "ccks2019", "tsv": "csv"}


def format_named(name: str) -> Format:
    key = _OTHER_NAMES.get(name.lower(), name.lower())
    if key not in FORMATS:
        raise CnerError(
            "There is no format “{name}”. Choose from: {names}.",
            name=name,
            names=", ".join(FORMATS),
        )
    return FORMATS[key]
