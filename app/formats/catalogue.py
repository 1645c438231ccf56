"""The table of formats."""

from app.formats import (
    bioc_xml,
    brat,
    ccks2017,
    ccks2019,
    cluener,
    cmeee,
    conll,
    doccano,
    ehealthkd,
    icrc,
    jsonl,
    label_studio,
    medtator,
    pdf,
    pubtator,
    txt,
    webanno,
    word,
    yedda,
)
from app.formats.format import Format
from app.formats.tables import reader as table
from app.formats.tables import workbook
from cner_model.text import CnerError

FORMATS = {
    row.name: row
    for row in (
        Format("brat", brat.read, brat.write),
        Format("jsonl", jsonl.read, jsonl.write, suffix=".jsonl"),
        Format("xlsx", table.read, workbook.write, suffix=".xlsx", plain=True),
        Format("icrc", icrc.read, icrc.write),
        Format("conll", conll.read, conll.write),
        Format("ccks2017", ccks2017.read, ccks2017.write),
        Format("ehealthkd", ehealthkd.read, ehealthkd.write),
        Format("ccks2019", ccks2019.read),
        Format("cmeee", cmeee.read),
        Format("cluener", cluener.read),
        Format("doccano", doccano.read),
        Format("labelstudio", label_studio.read),
        Format("yedda", yedda.read),
        Format("webanno", webanno.read, looks_like=webanno.looks_like),
        Format("pubtator", pubtator.read, looks_like=pubtator.looks_like),
        Format("bioc", bioc_xml.read, looks_like=bioc_xml.looks_like),
        Format("medtator", medtator.read, looks_like=medtator.looks_like),
        Format("csv", table.read, plain=True),
        Format("docx", word.read, plain=True),
        Format("pdf", pdf.read, plain=True),
        Format("txt", txt.read, plain=True),
    )
}
WRITABLE = tuple(name for name, row in FORMATS.items() if row.write)
_OTHER_NAMES = {
    "prodigy": "jsonl",
    "ccks2020": "ccks2019",
    "label-studio": "labelstudio",
    "tsv": "csv",
    "xls": "xlsx",
}


def format_named(name: str) -> Format:
    key = _OTHER_NAMES.get(name.lower(), name.lower())
    if key not in FORMATS:
        raise CnerError(
            "There is no format “{name}”. Choose from: {names}.",
            name=name,
            names=", ".join(FORMATS),
        )
    return FORMATS[key]
