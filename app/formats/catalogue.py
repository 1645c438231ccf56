"""The table of formats."""

from app.formats import (
    bioc,
    brat,
    ccks2017,
    conll,
    ehealthkd,
    icrc,
    label_studio,
    medtator,
    pdf,
    pubtator,
    txt,
    webanno,
    word,
    yedda,
)
from app.formats.core.format import Format
from app.formats.json_family import ccks2019, cluener, cmeee, doccano, jsonl
from app.formats.tables import own_writer
from app.formats.tables import reader as table
from cner_model.text import CnerError

FORMATS = {
    row.name: row
    for row in (
        Format("brat", brat.read, brat.write),
        Format("jsonl", jsonl.read, jsonl.write, suffix=".jsonl"),
        Format("xlsx", table.read, own_writer.write, suffix=".xlsx", plain=True),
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
        Format("bioc", bioc.read, looks_like=bioc.looks_like),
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
