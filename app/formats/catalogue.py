"""List every format, with how it is read, written and recognised.

A new format needs its own module and one row here.
"""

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
from app.formats.core.writing import EVERYTHING, Extra
from app.formats.json_family import ccks2019, cluener, cmeee, doccano, jsonl
from app.formats.tables import own_writer
from app.formats.tables import reader as table
from app.formats.tables.sheets import WORKBOOK_SUFFIXES
from cner_model.text import CnerError, Message

_JSON = (".json", ".jsonl", ".ndjson")

_ROWS = (
    Format(
        "brat",
        "brat",
        brat.read,
        write=brat.write,
        export_description=Message("brat: text and annotation files, with nothing lost"),
        holds=EVERYTHING,
        find_pair=brat.find_pair,
    ),
    Format(
        "jsonl",
        "JSON lines / Prodigy",
        jsonl.read,
        aliases=("prodigy",),
        write=jsonl.write,
        export_description=Message("JSON lines: one file, with nothing lost"),
        export_suffix=".jsonl",
        holds=EVERYTHING,
        suffixes=_JSON,
        matches_json=jsonl.is_line,
        is_fallback=True,
    ),
    Format(
        "xlsx",
        "Excel",
        table.read,
        aliases=("xls",),
        write=own_writer.write,
        export_description=Message("Excel: a sheet of records and a sheet of entities"),
        export_suffix=".xlsx",
        holds=EVERYTHING,
        holds_plain_text=True,
        is_table=True,
        is_binary=True,
        suffixes=WORKBOOK_SUFFIXES,
    ),
    Format(
        "icrc",
        "ICRC",
        icrc.read,
        write=icrc.write,
        export_description=Message("ICRC: one character on each line, in both tagging schemes"),
        holds=frozenset({Extra.SPLIT, Extra.ORIGIN}),
        suffixes=(".icrc",),
        matches_text=icrc.looks_like,
    ),
    Format(
        "conll",
        "CoNLL / BIO",
        conll.read,
        write=conll.write,
        export_description=Message("CoNLL: the tokens and tags of confirmed sentences"),
        uses_scheme=True,
        holds=frozenset({Extra.SPLIT}),
        suffixes=(".conll", ".bio", ".bmes", ".bioes", ".iob", ".iob2", ".anns"),
        shared_suffixes=(".tsv",),
        matches_text=conll.looks_like,
        is_fallback=True,
    ),
    Format(
        "ccks2017",
        "CCKS 2017",
        ccks2017.read,
        write=ccks2017.write,
        export_description=Message("CCKS 2017: contiguous entities only"),
        find_pair=ccks2017.find_pair,
    ),
    Format(
        "ehealthkd",
        "eHealth-KD",
        ehealthkd.read,
        write=ehealthkd.write,
        export_description=Message("eHealth-KD: key phrases and relations"),
        holds=frozenset({Extra.LINKS}),
        find_pair=ehealthkd.find_pair,
    ),
    Format(
        "ccks2019",
        "CCKS 2019 / 2020",
        ccks2019.read,
        aliases=("ccks2020",),
        shared_suffixes=_JSON,
        matches_json=ccks2019.is_line,
    ),
    Format("cmeee", "CMeEE", cmeee.read, shared_suffixes=_JSON, matches_json=cmeee.is_line),
    Format(
        "labelstudio",
        "Label Studio",
        label_studio.read,
        aliases=("label-studio",),
        shared_suffixes=(".json", ".jsonl", ".csv", ".tsv"),
        matches_table=label_studio.looks_like_table,
        matches_json=label_studio.is_task,
    ),
    Format("cluener", "CLUENER", cluener.read, shared_suffixes=_JSON, matches_json=cluener.is_line),
    Format("doccano", "doccano", doccano.read, shared_suffixes=_JSON, matches_json=doccano.is_line),
    Format("yedda", "YEDDA", yedda.read, shared_suffixes=(".ann",)),
    Format(
        "webanno",
        "INCEpTION / WebAnno TSV",
        webanno.read,
        shared_suffixes=(".tsv",),
        matches_text=webanno.looks_like,
    ),
    Format(
        "pubtator",
        "PubTator",
        pubtator.read,
        shared_suffixes=(".pubtator",),
        matches_text=pubtator.looks_like,
    ),
    Format("bioc", "BioC XML", bioc.read, shared_suffixes=(".xml",), matches_text=bioc.looks_like),
    Format(
        "medtator",
        "MedTator XML",
        medtator.read,
        shared_suffixes=(".xml",),
        matches_text=medtator.looks_like,
    ),
    Format(
        "csv",
        "CSV / TSV",
        table.read,
        aliases=("tsv",),
        holds_plain_text=True,
        is_table=True,
        suffixes=(".csv", ".tsv", ".tab"),
        is_fallback=True,
    ),
    Format("docx", "Word", word.read, holds_plain_text=True, is_binary=True, suffixes=(".docx",)),
    Format("pdf", "PDF", pdf.read, holds_plain_text=True, is_binary=True, suffixes=(".pdf",)),
    Format(
        "txt",
        Message("Plain text (txt)"),
        txt.read,
        holds_plain_text=True,
        suffixes=(".txt", ".text"),
        is_fallback=True,
    ),
)
FORMATS = {row.name: row for row in _ROWS}
WRITABLE = tuple(name for name, row in FORMATS.items() if row.write)
_BY_ANY_NAME = {name: row for row in FORMATS.values() for name in (row.name, *row.aliases)}


def format_named(name: str) -> Format:
    """Return the format with this name or alias, in any case."""
    if name.lower() not in _BY_ANY_NAME:
        raise CnerError(
            "There is no format “{name}”. Choose from: {names}.",
            name=name,
            names=", ".join(FORMATS),
        )
    return _BY_ANY_NAME[name.lower()]
