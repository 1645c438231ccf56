"""The names under which people know the formats."""

from app.gui.common.i18n import tr

_PROPER_NAMES = {
    "jsonl": "JSON lines / Prodigy",
    "xlsx": "Excel",
    "icrc": "ICRC",
    "conll": "CoNLL / BIO",
    "ccks2017": "CCKS 2017",
    "ehealthkd": "eHealth-KD",
    "ccks2019": "CCKS 2019 / 2020",
    "cmeee": "CMeEE",
    "cluener": "CLUENER",
    "labelstudio": "Label Studio",
    "yedda": "YEDDA",
    "webanno": "INCEpTION / WebAnno TSV",
    "pubtator": "PubTator",
    "bioc": "BioC XML",
    "medtator": "MedTator XML",
    "csv": "CSV / TSV",
    "docx": "Word",
    "pdf": "PDF",
}


def format_title(name: str) -> str:
    """Return the name to show for a format. One without a title, such as brat, keeps its own."""
    return tr("Plain text (txt)") if name == "txt" else _PROPER_NAMES.get(name, name)
